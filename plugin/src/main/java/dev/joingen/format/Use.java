package dev.joingen.format;

import java.util.Locale;

/** Where in a spec a format can stand. */
public enum Use {
    FILE_SOURCE,
    FILE_SINK,
    KAFKA_SOURCE,
    KAFKA_SINK,
    KAFKA_KEY;

    public boolean isFile() {
        return this == FILE_SOURCE || this == FILE_SINK;
    }

    /** Such as "file source". */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
