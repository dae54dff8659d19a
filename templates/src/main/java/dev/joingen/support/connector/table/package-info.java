/** Sources and sinks on any connector of Flink's Table API. */
@NullMarked
package dev.joingen.support.connector.table;

import org.jspecify.annotations.NullMarked;
