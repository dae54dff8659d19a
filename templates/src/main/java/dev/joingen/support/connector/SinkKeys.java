package dev.joingen.support.connector;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.format.Column;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.RowShape;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/** A result's primary key as text: a JSON array of its columns. Savepoints are keyed by it. */
public final class SinkKeys<T> implements Serializable {
    private static final long serialVersionUID = 1L;

    private final SerializableSupplier<RowShape<T>> shapes;
    private transient @Nullable RowShape<T> key;

    public SinkKeys(SerializableSupplier<RowShape<T>> shapes) {
        this.shapes = shapes;
    }

    private RowShape<T> key() {
        if (key == null) {
            key = shapes.get().primaryKey();
        }
        return key;
    }

    public String of(T row) {
        // Whole numbers are the usual keys, and need no JSON writer.
        StringJoiner numbers = new StringJoiner(",", "[", "]");
        for (Column<T, ?> column : key().columns()) {
            Object value = column.value(row);
            if (!(value instanceof Long || value instanceof Integer)) {
                return Json.write(
                        new ArrayList<>(key().plain(row, Conventions.STANDARD).values()));
            }
            numbers.add(value.toString());
        }
        return numbers.toString();
    }

    /** A function that gives a row with the key, and with nothing else. */
    public Function<String, T> rows() {
        RowShape<T> shape = shapes.get();
        List<String> names = key().names();
        return text -> {
            List<?> values = (List<?>) requireNonNull(Json.parse(text));
            Map<String, @Nullable Object> plain = new HashMap<>();
            for (int i = 0; i < names.size(); i++) {
                plain.put(names.get(i), values.get(i));
            }
            return shape.readPartly(plain, Conventions.STANDARD);
        };
    }
}
