/** Formats of change data capture. */
@NullMarked
package dev.joingen.support.format.cdc;

import org.jspecify.annotations.NullMarked;
