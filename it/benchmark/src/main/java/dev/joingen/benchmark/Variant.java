package dev.joingen.benchmark;

import dev.joingen.benchmark.datastream.HandWritten;
import java.util.Locale;
import org.apache.flink.streaming.api.datastream.DataStream;

/** A way to run a scenario. */
public enum Variant {
    /** The same source, shuffle and sink, and no join. */
    FLOOR,
    DATASTREAM,
    SQL,
    /** Flink SQL with its operator for several joins at once. */
    MULTIJOIN,
    /** Kafka Streams. */
    STREAMS,
    NATIVE;

    boolean isPeer() {
        return this != FLOOR && this != NATIVE;
    }

    /** In SQL each input has sessions of its own, and those of the two do not meet. Nexmark's queries, chains of tables and jobs that end in an aggregate are compared with SQL alone. */
    boolean expresses(Scenario scenario, Backend backend) {
        return switch (this) {
            case MULTIJOIN -> scenario.isWide() || scenario == Scenario.STAR_TEN || scenario == Scenario.NEXMARK_Q23;
            case STREAMS -> scenario.isKafka() && !scenario.isWide() && backend == Backend.ROCKSDB;
            case SQL -> scenario != Scenario.SESSION_FULL && !scenario.fillsSlowly();
            case DATASTREAM ->
                !scenario.name().startsWith("NEXMARK")
                        && !scenario.name().startsWith("JOIN")
                        && !MULTIJOIN.expresses(scenario, backend);
            case FLOOR -> !scenario.isWide();
            case NATIVE -> true;
        };
    }

    void wire(Scenario scenario, DataStream<Event> events) {
        switch (this) {
            case FLOOR -> Generated.floor(scenario, events);
            case DATASTREAM -> HandWritten.wire(scenario, events);
            case SQL, MULTIJOIN -> new Queries(events, this).wire(scenario);
            case STREAMS -> throw new IllegalArgumentException("Kafka Streams reads only Kafka");
            case NATIVE -> Generated.wire(scenario, events);
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
