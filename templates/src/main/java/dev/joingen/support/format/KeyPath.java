package dev.joingen.support.format;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a field's value in an object, by a key or by a dotted path. A key that itself has dots wins over a path. */
public final class KeyPath {
    private KeyPath() {}

    public static @Nullable Object find(Map<?, ?> object, String path) {
        Object value = object.get(path);
        int dot = path.indexOf('.');
        if (value != null || dot < 0) {
            return value;
        }
        Map<?, ?> inner = opened(object.get(path.substring(0, dot)));
        return inner == null ? null : find(inner, path.substring(dot + 1));
    }

    /** Whether the object has the path's keys, as far as the first value that is no object. */
    static boolean isIn(Map<?, ?> object, String path) {
        int dot = path.indexOf('.');
        if (object.containsKey(path) || dot < 0 || !object.containsKey(path.substring(0, dot))) {
            return object.containsKey(path);
        }
        Map<?, ?> inner = opened(object.get(path.substring(0, dot)));
        return inner == null || isIn(inner, path.substring(dot + 1));
    }

    /** An object may be JSON within a string, as Debezium writes a {@code json} column. */
    private static @Nullable Map<?, ?> opened(@Nullable Object value) {
        try {
            Object plain =
                    value instanceof String text && text.stripLeading().startsWith("{") ? Json.parse(text) : value;
            return plain instanceof Map<?, ?> object ? object : null;
        } catch (BadValue e) {
            return null;
        }
    }
}
