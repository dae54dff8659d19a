/** The operator behind an input's {@code dedupe}. */
@NullMarked
package dev.joingen.support.operator.dedupe;

import org.jspecify.annotations.NullMarked;
