/** The strategies on Flink's own DataStream operators. */
@NullMarked
package dev.joingen.support.operator.stock;

import org.jspecify.annotations.NullMarked;
