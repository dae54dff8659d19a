package dev.joingen.model;

import java.util.Locale;

/** What runs a step. */
public enum Strategy {
    NATIVE,
    COGROUP,
    UNION,
    INTERVAL_JOIN,
    SQL;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
