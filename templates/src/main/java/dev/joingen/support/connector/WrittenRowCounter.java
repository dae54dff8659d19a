package dev.joingen.support.connector;

import dev.joingen.support.metrics.RowCounter;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.streaming.api.datastream.DataStream;

/** Counts the rows on their way to a sink. */
public final class WrittenRowCounter<T> extends RichMapFunction<T, T> {
    private static final long serialVersionUID = 1L;

    private final String role;
    private transient RowCounter written;

    private WrittenRowCounter(String role) {
        this.role = role;
    }

    public static <T> DataStream<T> counted(String role, DataStream<T> rows) {
        return rows.map(new WrittenRowCounter<>(role), rows.getType())
                .name("count " + role)
                .uid(role + ".count");
    }

    @Override
    public void open(OpenContext context) {
        written = new RowCounter(getRuntimeContext(), RowCounter.Kind.WRITTEN, role);
    }

    @Override
    public T map(T row) {
        written.add();
        return row;
    }
}
