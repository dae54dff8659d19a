/** Messages at a place in a spec. */
@NullMarked
package dev.joingen.diagnostic;

import org.jspecify.annotations.NullMarked;
