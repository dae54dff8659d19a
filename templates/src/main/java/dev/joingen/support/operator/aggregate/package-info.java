/** Groups of rows, folded into accumulators: in windows, or as a changelog. */
@NullMarked
package dev.joingen.support.operator.aggregate;

import org.jspecify.annotations.NullMarked;
