/** CSV, on FastCSV. */
@NullMarked
package dev.joingen.support.format.csv;

import org.jspecify.annotations.NullMarked;
