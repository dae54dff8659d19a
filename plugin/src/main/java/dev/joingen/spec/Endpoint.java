package dev.joingen.spec;

import dev.joingen.diagnostic.Span;
import java.util.LinkedHashMap;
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

        /** Whether such a sink can replace and delete rows. */
        public boolean hasKeys() {
            return this == KAFKA || this == JDBC || this == CONNECTOR;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** An option's text, or an empty one if it is absent. */
    public String text(String key) {
        return options.get(key) instanceof Setting.Words words ? words.text() : "";
    }

    /** The format, where the spec or a file's name settles it, or else an empty text. */
    public String format() {
        return text("format").isEmpty() && text("file").matches("(?is).*\\.avro(\\.gz)?") ? "avro" : text("format");
    }

    /** Of a connector the build cannot know it, so that counts as endless. */
    public boolean isEndless() {
        return options.containsKey("watch")
                || kind == Kind.CONNECTOR
                || (kind == Kind.KAFKA && !options.containsKey("stop"));
    }

    /** Whether its records are updates and deletions too. */
    public boolean isChangelog() {
        return format().equals("debezium-json") || new Setting.Flag(true).equals(options.get("changelog"));
    }

    Endpoint withDefault(String key, Setting setting) {
        Map<String, Setting> more = new LinkedHashMap<>(options);
        more.putIfAbsent(key, setting);
        return new Endpoint(kind, more, span);
    }
}
