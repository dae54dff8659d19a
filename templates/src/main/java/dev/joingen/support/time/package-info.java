/** Watermarks, clocks, windows and lateness. */
@NullMarked
package dev.joingen.support.time;

import org.jspecify.annotations.NullMarked;
