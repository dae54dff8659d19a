package dev.joingen.support.job;

import dev.joingen.support.Count;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.streaming.api.datastream.DataStream;

/** Counts the rows on their way to a sink. */
public final class Written<T> extends RichMapFunction<T, T> {
    private static final long serialVersionUID = 1L;

    private final String role;
    private transient Count written;

    private Written(String role) {
        this.role = role;
    }

    public static <T> DataStream<T> counted(String role, DataStream<T> rows) {
        return rows.map(new Written<>(role), rows.getType())
                .name("count " + role)
                .uid(role + ".count");
    }

    @Override
    public void open(OpenContext context) {
        written = new Count(getRuntimeContext(), Count.Kind.WRITTEN, role);
    }

    @Override
    public T map(T row) {
        written.add();
        return row;
    }
}
