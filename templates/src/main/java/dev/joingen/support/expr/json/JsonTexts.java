package dev.joingen.support.expr.json;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.joingen.support.Bytes;
import dev.joingen.support.format.Json;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes JSON as Flink's functions do: without spaces, and with an object's keys in order. */
public final class JsonTexts {
    private JsonTexts() {}

    public static String of(Object value) {
        return Json.write(plain(value));
    }

    private static @Nullable Object plain(@Nullable Object value) {
        if (value instanceof Map<?, ?> entries) {
            Map<String, @Nullable Object> sorted = new TreeMap<>();
            entries.forEach((key, part) -> sorted.put(String.valueOf(key), plain(part)));
            return sorted;
        } else if (value instanceof List<?> elements) {
            return elements.stream().map(JsonTexts::plain).toList();
        } else if ((value instanceof Double || value instanceof Float)
                && Double.isFinite(((Number) value).doubleValue())) {
            return Json.number(new BigDecimal(value.toString()).toString());
        } else if (value instanceof LocalDateTime time) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
        } else if (value instanceof LocalTime time) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        }
        return value instanceof Bytes bytes ? bytes.toBase64() : value instanceof Temporal ? value.toString() : value;
    }

    /** The keys and the values stand in turn, and the values are JSON already. Of equal keys the last wins. */
    public static String object(@Nullable List<@Nullable String> parts, boolean keepsNulls) {
        Map<String, String> members = new TreeMap<>();
        for (int i = 0; parts != null && i < parts.size(); i += 2) {
            if (keepsNulls || parts.get(i + 1) != null) {
                members.put(requireNonNull(parts.get(i)), String.valueOf(parts.get(i + 1)));
            }
        }
        return members.entrySet().stream()
                .map(member -> of(member.getKey()) + ":" + member.getValue())
                .collect(joining(",", "{", "}"));
    }

    /** The elements are JSON already. */
    public static String array(@Nullable List<@Nullable String> elements, boolean keepsNulls) {
        return elements == null
                ? "[]"
                : elements.stream()
                        .filter(element -> keepsNulls || element != null)
                        .map(String::valueOf)
                        .collect(joining(",", "[", "]"));
    }
}
