/** File sources and sinks, on Flink's file connector. */
@NullMarked
package dev.joingen.support.connector.file;

import org.jspecify.annotations.NullMarked;
