/** Names, types and rules: from a spec to a typed model. Every error in a spec is found here or before. */
@NullMarked
package dev.joingen.check;

import org.jspecify.annotations.NullMarked;
