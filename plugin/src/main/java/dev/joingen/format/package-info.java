/** The table of formats. */
@NullMarked
package dev.joingen.format;

import org.jspecify.annotations.NullMarked;
