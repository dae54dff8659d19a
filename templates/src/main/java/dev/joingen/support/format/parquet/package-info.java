/** Parquet's files, on Parquet's own reader and writer. */
@NullMarked
package dev.joingen.support.format.parquet;

import org.jspecify.annotations.NullMarked;
