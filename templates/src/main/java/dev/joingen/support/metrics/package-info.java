/** The counts of rows that a job reports. */
@NullMarked
package dev.joingen.support.metrics;

import org.jspecify.annotations.NullMarked;
