/** SQL's operators and functions, where Java's own differ from those of Flink SQL or are missing. */
@NullMarked
package dev.joingen.support.expr;

import org.jspecify.annotations.NullMarked;
