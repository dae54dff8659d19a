/** What a generated {@code main} stands on: flags, Flink's settings, reports of late and rejected rows, the summary. */
@NullMarked
package dev.joingen.support.job;

import org.jspecify.annotations.NullMarked;
