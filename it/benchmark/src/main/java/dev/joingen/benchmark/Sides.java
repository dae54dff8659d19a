package dev.joingen.benchmark;

import org.apache.flink.api.common.functions.FilterFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.Collector;
import org.apache.flink.util.function.SerializableFunction;

/** Splits the events into a variant's inputs. */
public final class Sides {
    private Sides() {}

    public static <T> DataStream<T> of(
            DataStream<Event> events, boolean left, SerializableFunction<Event, T> row, TypeInformation<T> type) {
        return where(events, event -> event.left() == left, row, type);
    }

    public static <T> DataStream<T> where(
            DataStream<Event> events,
            FilterFunction<Event> test,
            SerializableFunction<Event, T> row,
            TypeInformation<T> type) {
        return events.flatMap(
                (Event event, Collector<T> out) -> {
                    if (test.filter(event)) {
                        out.collect(row.apply(event));
                    }
                },
                type);
    }
}
