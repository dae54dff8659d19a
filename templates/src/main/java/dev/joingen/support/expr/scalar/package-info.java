/** Calls of Flink's own kind of function, which needs the Table API's classes. */
@NullMarked
package dev.joingen.support.expr.scalar;

import org.jspecify.annotations.NullMarked;
