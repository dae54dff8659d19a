package dev.joingen.support.expr;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes arrays and maps, and looks into them. */
public final class Parts {
    private Parts() {}

    /** The first element is at 1. Outside the array, the result is NULL. */
    public static <T> @Nullable T element(List<T> array, long index) {
        return index >= 1 && index <= array.size() ? array.get((int) index - 1) : null;
    }

    @SafeVarargs
    public static <T extends @Nullable Object> List<T> array(T... elements) {
        List<T> array = new ArrayList<>(elements.length);
        for (T element : elements) {
            array.add(element);
        }
        return Collections.unmodifiableList(array);
    }

    /** Of two equal keys, the later one's value counts. */
    public static <K, V> Map<K, V> map(List<K> keys, List<V> values) {
        Map<K, V> map = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            map.put(keys.get(i), values.get(i));
        }
        return Collections.unmodifiableMap(map);
    }

    public static int size(List<?> array) {
        return array.size();
    }

    public static int size(Map<?, ?> map) {
        return map.size();
    }

    /** NULL finds a NULL element. The result is NULL only if the array is. */
    public static @Nullable Boolean contains(@Nullable List<?> array, @Nullable Object value) {
        return array == null ? null : array.contains(value);
    }
}
