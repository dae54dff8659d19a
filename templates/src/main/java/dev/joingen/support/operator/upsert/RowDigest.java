package dev.joingen.support.operator.upsert;

import dev.joingen.support.format.Column;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.RowShape;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.List;

/** A hash of what a sink gets for a row. It goes by the columns' names and values, so it stays the same when only a record's types change. */
final class RowDigest<T> {
    /** Stands for a row that the sink may or may not have. */
    static final long UNKNOWN = 0;

    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private final List<Column<T, ?>> columns;
    private final long seed;

    /** The place is where the sink writes. */
    RowDigest(RowShape<T> shape, String place) {
        this.columns = shape.columns();
        this.seed = mix(mix(GOLDEN_RATIO, place), shape.names().toString());
    }

    long of(T row) {
        long hash = seed;
        for (Column<T, ?> column : columns) {
            Object value = column.value(row);
            if (value == null) {
                hash = mix(hash, 0);
            } else if (value instanceof Long || value instanceof Integer) {
                hash = mix(mix(hash, 1), ((Number) value).longValue());
            } else if (value instanceof Instant time) {
                hash = mix(mix(hash, time.toEpochMilli()), time.get(ChronoField.NANO_OF_SECOND));
            } else {
                hash = mix(
                        hash,
                        value instanceof String || value instanceof Number
                                ? value.toString()
                                : Json.write(column.plain(row, Conventions.STANDARD)));
            }
        }
        return hash;
    }

    private static long mix(long soFar, String text) {
        long hash = mix(soFar, -1L - text.length());
        for (int from = 0; from < text.length(); from += 4) {
            long chars = 0;
            for (int i = from; i < Math.min(text.length(), from + 4); i++) {
                chars = chars << Character.SIZE | text.charAt(i);
            }
            hash = mix(hash, chars);
        }
        return hash;
    }

    /** The finalizer of SplitMix64. Savepoints hold its results. */
    private static long mix(long soFar, long value) {
        long bits = soFar + GOLDEN_RATIO + value * GOLDEN_RATIO;
        bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
        return bits ^ (bits >>> 31);
    }
}
