package dev.joingen.model;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The value of an option of a source, a sink or the job. Text may hold {@code ${}} references. */
public sealed interface Setting {
    record Words(String text) implements Setting {
        @Override
        public List<String> templates() {
            return List.of(text);
        }
    }

    record WordList(List<String> texts) implements Setting {
        @Override
        public List<String> templates() {
            return texts;
        }
    }

    /** Free keys with their values, such as Flink options. */
    record Pairs(Map<String, String> texts) implements Setting {
        @Override
        public List<String> templates() {
            return List.copyOf(texts.values());
        }
    }

    record Flag(boolean value) implements Setting {
        @Override
        public List<String> templates() {
            return List.of();
        }
    }

    record Count(int value) implements Setting {
        @Override
        public List<String> templates() {
            return List.of();
        }
    }

    record Period(Duration value) implements Setting {
        @Override
        public List<String> templates() {
            return List.of();
        }
    }

    /** A flag, count or period that is known only when the job starts. */
    record Deferred(Class<? extends Setting> kind, String template) implements Setting {
        @Override
        public List<String> templates() {
            return List.of(template);
        }
    }

    /** The texts in which references may stand. */
    List<String> templates();
}
