package dev.joingen.benchmark.kafka;

import java.util.Map;

/** What a generated job gives Kafka's clients, and so every peer too. */
final class ClientSettings {
    static final Map<String, String> CONSUMER = Map.of("max.poll.records", "5000");
    static final Map<String, String> PRODUCER = Map.of("batch.size", "65536", "linger.ms", "20");

    private ClientSettings() {}
}
