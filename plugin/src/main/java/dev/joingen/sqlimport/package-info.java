/** Turns a Flink SQL script into a spec. Only the goal {@code import} has its parser, so no other package may name these classes. */
@NullMarked
package dev.joingen.sqlimport;

import org.jspecify.annotations.NullMarked;
