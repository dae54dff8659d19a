/** Names, types and rules: from a spec to its graph of relations. */
@NullMarked
package dev.joingen.check;

import org.jspecify.annotations.NullMarked;
