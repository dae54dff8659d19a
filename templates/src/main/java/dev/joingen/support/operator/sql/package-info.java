/** The strategy on Flink SQL. */
@NullMarked
package dev.joingen.support.operator.sql;

import org.jspecify.annotations.NullMarked;
