/** Kafka topics as sources and sinks, on Flink's Kafka connector. */
@NullMarked
package dev.joingen.support.kafka;

import org.jspecify.annotations.NullMarked;
