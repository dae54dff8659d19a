/** Kafka sources and sinks, on Flink's Kafka connector. */
@NullMarked
package dev.joingen.support.connector.kafka;

import org.jspecify.annotations.NullMarked;
