/** Joins that give one row for each left row, with aggregates of its pairs. */
@NullMarked
package dev.joingen.support.operator.each;

import org.jspecify.annotations.NullMarked;
