package dev.joingen.model;

import java.util.Locale;

/** In what form a step gives its results. */
public enum Emit {
    /** As its bound does: a changelog from an unbounded step, and final rows from any other. */
    USUAL,
    /** Plain rows from an unbounded step that has nothing to take back. */
    APPEND,
    /** An outer interval join's unmatched row comes at once, and is taken back if a partner comes. */
    EARLY;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
