/** Rows to and from CSV and JSON. Both pass through plain values: strings, booleans, {@code Numeral}s, lists and maps. */
@NullMarked
package dev.joingen.support.format;

import org.jspecify.annotations.NullMarked;
