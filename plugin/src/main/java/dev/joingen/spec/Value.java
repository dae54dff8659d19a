package dev.joingen.spec;

import dev.joingen.diagnostic.Span;
import dev.joingen.model.Name;
import java.util.List;

/** A piece of YAML, with aliases and merge keys resolved. Scalars are text: YAML's guesses at their types are ignored. */
public sealed interface Value {
    Span span();

    /** A scalar. It is empty where a key has no value. */
    record Text(String text, Span span) implements Value {
        /** Where a part of the text stands in the file, which may have quotes, escapes and line breaks in between. */
        public Span part(int from, int to) {
            int start = locate(from);
            return new Span(span.file(), start, to > from ? Math.min(span.end(), locate(to - 1) + 1) : start);
        }

        Name asName() {
            return new Name(text, span);
        }

        private int locate(int offset) {
            String written = span.text();
            boolean opened = !written.isEmpty() && "'\"|>".indexOf(written.charAt(0)) >= 0;
            int at = opened ? 1 : 0;
            for (int i = 0; i <= offset && i < text.length(); i++) {
                int found = Character.isWhitespace(text.charAt(i)) ? -1 : written.indexOf(text.charAt(i), at);
                if (found >= 0) {
                    at = i == offset ? found : found + 1;
                }
            }
            return span.start() + Math.min(at, written.length());
        }
    }

    /** A sequence. */
    record Items(List<Value> items, Span span) implements Value {}

    /** A mapping, whose keys are distinct. */
    record Entries(List<Entry> entries, Span span) implements Value {}

    /** A key with its value. */
    record Entry(Text key, Value value) {}
}
