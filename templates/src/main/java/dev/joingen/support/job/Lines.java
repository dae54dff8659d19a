package dev.joingen.support.job;

import dev.joingen.support.Count;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.RowShape;
import java.util.function.Function;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.function.SerializableSupplier;

/** Turns rows into lines of text. What does so is made in each subtask, so it need not be serializable. */
public final class Lines<T> extends RichMapFunction<T, String> {
    private static final long serialVersionUID = 1L;

    private final String role;
    private final SerializableSupplier<Function<T, String>> encoders;
    private transient Function<T, String> encoder;
    private transient Count written;

    private Lines(String role, SerializableSupplier<Function<T, String>> encoders) {
        this.role = role;
        this.encoders = encoders;
    }

    public static <T> DataStream<String> of(
            String role, DataStream<T> rows, SerializableSupplier<Function<T, String>> encoders) {
        return rows.map(new Lines<>(role, encoders), Types.STRING)
                .name("encode " + role)
                .uid(role + ".encode");
    }

    public static <T> Function<T, String> json(RowShape<T> shape, Conventions conventions) {
        return row -> Json.write(shape.plain(row, conventions));
    }

    @Override
    public void open(OpenContext context) {
        encoder = encoders.get();
        written = new Count(getRuntimeContext(), Count.Kind.WRITTEN, role);
    }

    @Override
    public String map(T row) {
        written.add();
        return encoder.apply(row);
    }
}
