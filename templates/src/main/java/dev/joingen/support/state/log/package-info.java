/** The row log, in which an interval join holds its rows. */
@NullMarked
package dev.joingen.support.state.log;

import org.jspecify.annotations.NullMarked;
