package dev.joingen.support.state.cell;

import dev.joingen.support.serial.RowSerializer;
import java.util.function.ToLongFunction;
import org.apache.flink.api.common.typeutils.TypeSerializer;

/** How a store's rows are serialized, and about how much heap one takes. */
public record Measured<T>(TypeSerializer<T> serializer, ToLongFunction<T> size) {
    public static <T> Measured<T> of(RowSerializer<T> rows) {
        return new Measured<>(rows, rows::footprint);
    }

    public long footprint(T row) {
        return size.applyAsLong(row);
    }
}
