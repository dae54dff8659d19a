/** The scenarios from Kafka to Kafka. */
@NullMarked
package dev.joingen.benchmark.kafka;

import org.jspecify.annotations.NullMarked;
