/** Generated joins against hand-written Flink and Flink SQL, on the same rows. {@code docs/speed.md} has the method. */
@NullMarked
package dev.joingen.benchmark;

import org.jspecify.annotations.NullMarked;
