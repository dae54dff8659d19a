/** SQL expressions: from text to a typed tree, by the rules of Flink SQL. */
@NullMarked
package dev.joingen.check.expr;

import org.jspecify.annotations.NullMarked;
