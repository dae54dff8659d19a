package dev.joingen.sqlimport;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.joingen.diagnostic.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes maps, lists and texts as YAML, each on one line where it fits. It remembers which place in the script each part is from. */
final class Yaml {
    private static final int WIDTH = 130;
    private static final Pattern PLAIN = Pattern.compile("(?:[\\w./(]|-\\d)[\\p{L}\\w ./()<>=+*%|',`$!-]*+(?<! )");

    /** A value with its place, and the places of its parts by their texts. */
    record Placed(Object value, Place place, Map<String, Place> parts) {
        Placed(Object value, Place place) {
            this(value, place, Map.of());
        }
    }

    /** A map that has a line for each key. */
    record Lines(Map<String, Object> entries) {}

    /** A value that is written once and then referred to. */
    record Anchored(String name, Object value) {}

    private record Mark(int start, int end, Placed placed) {}

    private final StringBuilder text = new StringBuilder();
    private final List<Mark> marks = new ArrayList<>();
    private final Set<String> anchors = new HashSet<>();

    static Yaml of(Map<String, Object> document) {
        Yaml yaml = new Yaml();
        yaml.lines(document, "");
        return yaml;
    }

    String text() {
        return text.toString().stripLeading() + "\n";
    }

    /** The place in the script that a stretch of the text is from. */
    Optional<Place> origin(Span span) {
        int start = span.start() + 1;
        return marks.stream()
                .filter(mark -> mark.start() <= start && start < mark.end())
                .findFirst()
                .map(Mark::placed)
                .map(placed -> placed.parts().entrySet().stream()
                        .filter(part -> !span.text().isEmpty() && part.getKey().startsWith(span.text()))
                        .min(Comparator.comparingInt(part -> part.getKey().length()))
                        .map(Map.Entry::getValue)
                        .orElse(placed.place()));
    }

    private void lines(Map<?, ?> map, String indent) {
        map.forEach((key, value) -> {
            int start = text.length();
            text.append('\n').append(indent).append(scalar(key.toString())).append(':');
            value(value, indent + "  ", start);
        });
    }

    private void value(Object value, String indent, int start) {
        if (value instanceof Placed placed) {
            value(placed.value(), indent, start);
            marks.add(new Mark(start, text.length(), placed));
        } else if (value instanceof Anchored anchored) {
            boolean isNew = anchors.add(anchored.name());
            text.append(isNew ? " &" : " *").append(anchored.name());
            if (isNew) {
                value(anchored.value(), indent, start);
            }
        } else if (value instanceof Lines lines) {
            lines(lines.entries(), indent);
        } else if (value instanceof Map<?, ?> map && !fits(value)) {
            lines(map, indent);
        } else if (value instanceof List<?> list && !fits(value)) {
            list.forEach(item -> value(
                    item,
                    indent + "  ",
                    text.append('\n').append(indent).append('-').length()));
        } else {
            text.append(' ');
            inLine(value);
        }
    }

    private boolean fits(Object value) {
        Yaml trial = new Yaml();
        trial.inLine(value);
        return text.length() - text.lastIndexOf("\n") + trial.text.length() <= WIDTH;
    }

    private void inLine(Object value) {
        int start = text.length();
        if (value instanceof Placed placed) {
            inLine(placed.value());
            marks.add(new Mark(start, text.length(), placed));
        } else if (value instanceof Map<?, ?> map) {
            text.append('{');
            map.forEach((key, part) -> {
                text.append(text.length() > start + 1 ? ", " : "")
                        .append(scalar(key.toString()))
                        .append(": ");
                inLine(part);
            });
            text.append('}');
        } else if (value instanceof List<?> list) {
            text.append('[');
            list.forEach(item -> {
                text.append(text.length() > start + 1 ? ", " : "");
                inLine(item);
            });
            text.append(']');
        } else {
            text.append(scalar(value.toString()));
        }
    }

    /** A spec mends what YAML cuts at a comma within brackets, unless the text has quotes. */
    private static String scalar(String value) {
        boolean safeCommas =
                !value.contains(",") || value.matches("[^,'`]*\\([^()'`]*\\)[^,'`]*|(row|map|array)<[^'`()]*>");
        if (PLAIN.matcher(value).matches() && safeCommas) {
            return value;
        }
        return value.matches("[^'\\p{Cc}]*")
                ? "'" + value + "'"
                : '"' + new String(JsonStringEncoder.getInstance().quoteAsString(value)) + '"';
    }
}
