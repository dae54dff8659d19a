/** Any Flink SQL connector as a source, a lookup's table or a sink. */
@NullMarked
package dev.joingen.support.connector;

import org.jspecify.annotations.NullMarked;
