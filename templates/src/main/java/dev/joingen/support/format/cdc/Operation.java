package dev.joingen.support.format.cdc;

import java.util.Locale;

/** What a change event does to its row. A snapshot's row is an insert. */
enum Operation {
    INSERT,
    UPDATE,
    DELETE;

    private final String word = name().toLowerCase(Locale.ROOT);

    /** As a spec has it. */
    String word() {
        return word;
    }
}
