package dev.joingen.spec;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The value of an option of a source, a sink or the job. Text may hold {@code ${}} references. */
public sealed interface Setting {
    record Words(String text) implements Setting {}

    record WordList(List<String> texts) implements Setting {}

    /** Free keys with their values, such as Flink options. */
    record Pairs(Map<String, String> texts) implements Setting {}

    record Flag(boolean value) implements Setting {}

    record Count(int value) implements Setting {}

    record Period(Duration value) implements Setting {}

    /** A flag, count or period that is known only when the job starts. */
    record Deferred(Class<? extends Setting> kind, String template) implements Setting {}

    /** The texts in which references may stand. */
    default List<String> templates() {
        if (this instanceof Words words) {
            return List.of(words.text());
        }
        if (this instanceof WordList list) {
            return list.texts();
        }
        if (this instanceof Pairs pairs) {
            return List.copyOf(pairs.texts().values());
        }
        return this instanceof Deferred deferred ? List.of(deferred.template()) : List.of();
    }
}
