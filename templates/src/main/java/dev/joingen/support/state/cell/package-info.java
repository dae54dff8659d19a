/** Cells: the rows of one key and one bucket of time, as objects while they are in use, and else in a table log. */
@NullMarked
package dev.joingen.support.state.cell;

import org.jspecify.annotations.NullMarked;
