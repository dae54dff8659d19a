package dev.joingen.support.row;

import dev.joingen.support.Bytes;
import dev.joingen.support.expr.Decimals;
import dev.joingen.support.serial.Wire;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * What a generated record does with its fields' values: brings them into their type's form, and stores {@link Bytes}.
 */
public final class Fields {
    private Fields() {}

    /** A plain timestamp is in milliseconds. */
    public static @Nullable Instant timestamp(@Nullable Instant value) {
        return value == null ? null : value.truncatedTo(ChronoUnit.MILLIS);
    }

    public static @Nullable Instant inMicros(@Nullable Instant value) {
        return value == null ? null : value.truncatedTo(ChronoUnit.MICROS);
    }

    public static @Nullable LocalTime inMicros(@Nullable LocalTime value) {
        return value == null ? null : value.truncatedTo(ChronoUnit.MICROS);
    }

    /** Rounds to the scale, and refuses a value with too many digits. */
    public static @Nullable BigDecimal decimal(@Nullable BigDecimal value, int precision, int scale, String field) {
        if (value == null) {
            return null;
        }
        BigDecimal fitted = Decimals.fit(value, precision, scale);
        if (fitted == null) {
            throw new IllegalArgumentException(
                    field + ": " + value + " does not fit decimal(" + precision + "," + scale + ")");
        }
        return fitted;
    }

    /** A copy that cannot change. Unlike {@link List#copyOf}, it may hold NULLs. */
    public static <T> @Nullable List<T> list(@Nullable List<T> value) {
        return value == null ? null : Collections.unmodifiableList(new ArrayList<>(value));
    }

    public static <K, V> @Nullable Map<K, V> map(@Nullable Map<K, V> value) {
        return value == null ? null : Collections.unmodifiableMap(new LinkedHashMap<>(value));
    }

    public static void writeBytes(Bytes value, DataOutputView out) throws IOException {
        Wire.writeArray(value.toByteArray(), out);
    }

    public static Bytes readBytes(DataInputView in) throws IOException {
        return Bytes.of(Wire.readArray(in));
    }
}
