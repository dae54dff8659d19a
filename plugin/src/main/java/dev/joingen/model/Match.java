package dev.joingen.model;

import java.util.Locale;

/** How many of its matches a left row pairs with. */
public enum Match {
    ALL,
    FIRST,
    LAST,
    NEAREST,
    ONCE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
