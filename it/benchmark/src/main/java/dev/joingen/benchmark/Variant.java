package dev.joingen.benchmark;

import dev.joingen.benchmark.datastream.HandWritten;
import java.util.Locale;
import org.apache.flink.streaming.api.datastream.DataStream;

/** A way to run a scenario. */
enum Variant {
    /** The same source, shuffle and sink, and no join. */
    FLOOR,
    DATASTREAM,
    SQL,
    NATIVE;

    boolean isPeer() {
        return this == DATASTREAM || this == SQL;
    }

    /** In SQL each input has sessions of its own, and those of the two do not meet. Jobs that end in an aggregate are compared with SQL alone. */
    boolean expresses(Scenario scenario) {
        return switch (scenario) {
            case SESSION_FULL -> this != SQL;
            case JOIN_AGGREGATE, NEXMARK_Q9 -> this != DATASTREAM;
            default -> true;
        };
    }

    void wire(Scenario scenario, DataStream<Event> events) {
        switch (this) {
            case FLOOR -> Generated.floor(scenario, events);
            case DATASTREAM -> HandWritten.wire(scenario, events);
            case SQL -> new Queries(events).wire(scenario);
            case NATIVE -> Generated.wire(scenario, events);
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
