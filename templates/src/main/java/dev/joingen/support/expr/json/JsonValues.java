package dev.joingen.support.expr.json;

import dev.joingen.support.expr.Memo;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code JSON_VALUE} and {@code JSON_QUERY}. */
public final class JsonValues {
    private static final Pattern START = Pattern.compile("\\s*(?:(?i:lax|strict)\\s+)?\\$");
    private static final Pattern STEP =
            Pattern.compile("\\.([^.\\[\\]*()\\s]+)|\\.?\\[(?:'([^']*)'|\"([^\"]*)\"|(?<index>\\d{1,9}))]");
    private static final Memo<List<Object>> PATHS = new Memo<>(JsonValues::steps);

    private JsonValues() {}

    /** The scalar at the path, as text. It is NULL if there is none, or if the text is not JSON. */
    public static @Nullable String at(String json, String path) {
        Object value = find(json, path);
        return value == null || value instanceof List || value instanceof Map ? null : Json.text(value);
    }

    /** The same for an object or an array. */
    public static @Nullable String query(String json, String path) {
        Object value = find(json, path);
        return value instanceof List || value instanceof Map ? JsonTexts.of(value) : null;
    }

    private static @Nullable Object find(String json, String path) {
        List<Object> steps = PATHS.of(path);
        Object value;
        try {
            value = Json.parse(json);
        } catch (BadValue e) {
            return null;
        }
        for (Object step : steps) {
            if (step instanceof Integer index) {
                value = value instanceof List<?> array && index < array.size() ? array.get(index) : null;
            } else {
                value = value instanceof Map<?, ?> object ? object.get(step) : null;
            }
        }
        return value;
    }

    /** The path's keys and indexes. It throws if the path has anything else, such as a wildcard. */
    public static List<Object> steps(String path) {
        Matcher start = START.matcher(path);
        if (!start.lookingAt()) {
            throw new IllegalArgumentException("a JSON path begins with $");
        }
        List<Object> steps = new ArrayList<>();
        Matcher step = STEP.matcher(path);
        for (int at = start.end(); at < path.length(); at = step.end()) {
            if (!step.region(at, path.length()).lookingAt()) {
                throw new IllegalArgumentException("a JSON path goes on with .key, ['key'] or [0]");
            }
            steps.add(
                    step.group("index") != null
                            ? Integer.valueOf(step.group("index"))
                            : Stream.of(1, 2, 3)
                                    .map(step::group)
                                    .filter(Objects::nonNull)
                                    .findFirst()
                                    .orElseThrow());
        }
        return steps;
    }
}
