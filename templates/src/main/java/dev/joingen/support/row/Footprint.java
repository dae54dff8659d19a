package dev.joingen.support.row;

import dev.joingen.support.Bytes;
import java.util.Collection;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Estimates, in bytes of heap, of the values whose size varies. They err on the high side. */
public final class Footprint {
    private static final int OBJECT = 48;

    private Footprint() {}

    public static long of(@Nullable String text) {
        return text == null ? 0 : OBJECT + 2L * text.length();
    }

    public static long of(@Nullable Bytes bytes) {
        return bytes == null ? 0 : OBJECT + (long) bytes.length();
    }

    /** What a join key takes beyond a boxed number. */
    public static long ofKey(@Nullable Object key) {
        return key instanceof String text ? of(text) : key instanceof Sized record ? record.footprint() : 0;
    }

    public static <T> long ofRow(@Nullable T row, ToLongFunction<T> size) {
        return row == null ? 0 : size.applyAsLong(row);
    }

    public static <T> long ofList(@Nullable Collection<T> values, ToLongFunction<T> element) {
        if (values == null) {
            return 0;
        }
        long bytes = OBJECT;
        for (T value : values) {
            bytes += Long.BYTES + ofRow(value, element);
        }
        return bytes;
    }

    public static <K, V> long ofMap(@Nullable Map<K, V> map, ToLongFunction<K> key, ToLongFunction<V> value) {
        return map == null ? 0 : (long) OBJECT * map.size() + ofList(map.keySet(), key) + ofList(map.values(), value);
    }
}
