package dev.joingen.spec;

import java.util.Locale;

/** A warning, by the name with which {@code allow} silences it. */
public enum Trap {
    OUTER_WHERE,
    NO_IDLE,
    NO_LATE,
    TTL_FOREVER,
    MANY_WINDOWS,
    FILTERED_KEY,
    UTC_EXPRESSION,
    ONE_SUBTASK,
    INTERVAL_JOIN_ON_ROCKSDB;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
