package dev.joingen.support.format;

import dev.joingen.support.Printable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Arrays and maps. In a CSV cell they are written as JSON, as rows are. */
public final class Nested {
    private Nested() {}

    public static <T> ValueType<List<T>> array(ValueType<T> element) {
        return new ArrayType<>(element);
    }

    public static <K, V> ValueType<Map<K, V>> map(ValueType<K> key, ValueType<V> value) {
        return new MapType<>(key, value);
    }

    public static Map<?, ?> object(Object plain) {
        if (opened(plain) instanceof Map<?, ?> object) {
            return object;
        }
        throw BadValue.isNot(plain, "a JSON object");
    }

    public static <T> @Nullable T readPart(
            ValueType<T> type, @Nullable Object plain, Conventions conventions, String step) {
        try {
            return plain == null ? null : type.read(plain, conventions);
        } catch (BadValue e) {
            throw e.within(step);
        }
    }

    /** JSON has decimal points, whatever the file around it has. */
    static <T> @Nullable Object plainPart(ValueType<T> type, @Nullable T value, Conventions conventions) {
        return value == null ? null : type.plain(value, conventions.with(DecimalMark.POINT));
    }

    private static @Nullable Object opened(Object plain) {
        return plain instanceof String text ? Json.parse(text) : plain;
    }

    private record ArrayType<T>(ValueType<T> element) implements ValueType<List<T>> {
        @Override
        public ValueType<List<T>> of(String field) {
            return new ArrayType<>(element.of(field));
        }

        @Override
        public List<T> read(Object plain, Conventions conventions) {
            if (!(opened(plain) instanceof List<?> array)) {
                throw BadValue.isNot(plain, "a JSON array");
            }
            List<T> values = new ArrayList<>(array.size());
            for (Object part : array) {
                values.add(readPart(element, part, conventions, "[" + (values.size() + 1) + "]"));
            }
            return Collections.unmodifiableList(values);
        }

        @Override
        public List<T> blank() {
            return List.of();
        }

        @Override
        public Structure structure() {
            return new Structure.ArrayOf(element.structure());
        }

        @Override
        public Object plain(List<T> values, Conventions conventions) {
            return values.stream()
                    .map(value -> plainPart(element, value, conventions))
                    .toList();
        }
    }

    private record MapType<K, V>(ValueType<K> key, ValueType<V> value) implements ValueType<Map<K, V>> {
        @Override
        public ValueType<Map<K, V>> of(String field) {
            return new MapType<>(key.of(field), value.of(field));
        }

        @Override
        public Map<K, V> read(Object plain, Conventions conventions) {
            Map<K, V> map = new LinkedHashMap<>();
            object(plain).forEach((name, part) -> {
                String step = "[" + Printable.quoted(String.valueOf(name)) + "]";
                map.put(readPart(key, name, conventions, step), readPart(value, part, conventions, step));
            });
            return Collections.unmodifiableMap(map);
        }

        @Override
        public Map<K, V> blank() {
            return Map.of();
        }

        @Override
        public Structure structure() {
            return new Structure.MapOf(key.structure(), value.structure());
        }

        @Override
        public Object plain(Map<K, V> map, Conventions conventions) {
            Map<@Nullable Object, @Nullable Object> object = new LinkedHashMap<>();
            map.forEach(
                    (name, part) -> object.put(plainPart(key, name, conventions), plainPart(value, part, conventions)));
            return object;
        }
    }
}
