package dev.joingen.support.job;

import dev.joingen.support.metrics.RowCounter;
import java.util.function.Function;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.function.SerializableSupplier;

/** Turns rows into lines of text. What does so is made in each subtask, so it need not be serializable. */
public final class LineEncoder<T> extends RichMapFunction<T, String> {
    private static final long serialVersionUID = 1L;

    private final String role;
    private final SerializableSupplier<Function<T, String>> encoders;
    private transient Function<T, String> encoder;
    private transient RowCounter written;

    private LineEncoder(String role, SerializableSupplier<Function<T, String>> encoders) {
        this.role = role;
        this.encoders = encoders;
    }

    public static <T> DataStream<String> of(
            String role, DataStream<T> rows, SerializableSupplier<Function<T, String>> encoders) {
        return rows.map(new LineEncoder<>(role, encoders), Types.STRING)
                .name("encode " + role)
                .uid(role + ".encode");
    }

    @Override
    public void open(OpenContext context) {
        encoder = encoders.get();
        written = new RowCounter(getRuntimeContext(), RowCounter.Kind.WRITTEN, role);
    }

    @Override
    public String map(T row) {
        written.add();
        return encoder.apply(row);
    }
}
