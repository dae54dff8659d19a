/** One class for each strategy, each of which wires a step into a job. */
@NullMarked
package dev.joingen.emit.strategy;

import org.jspecify.annotations.NullMarked;
