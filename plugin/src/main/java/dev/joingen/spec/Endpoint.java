package dev.joingen.spec;

import dev.joingen.diagnostic.Span;
import java.util.Locale;
import java.util.Map;

/**
 * A source or a sink.
 *
 * @param options by their keys in the spec, among them the key that names the kind
 */
public record Endpoint(Kind kind, Map<String, Setting> options, Span span) {
    /** Named in a spec by its key, or by itself where it has no options. */
    public enum Kind {
        FILE,
        KAFKA,
        JDBC,
        CONNECTOR,
        PRINT,
        /** For late rows: they are only counted. */
        DROP;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** An option's text, or an empty one if it is absent. */
    public String text(String key) {
        return options.get(key) instanceof Setting.Words words ? words.text() : "";
    }

    public boolean isEndless() {
        return options.containsKey("watch");
    }
}
