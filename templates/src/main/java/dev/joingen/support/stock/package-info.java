/** The functions that the strategies on Flink's own DataStream operators give those operators. */
@NullMarked
package dev.joingen.support.stock;

import org.jspecify.annotations.NullMarked;
