/** Where a join keeps its rows: keyed state, behind a bounded write-behind buffer. */
@NullMarked
package dev.joingen.support.state;

import org.jspecify.annotations.NullMarked;
