package dev.joingen.support.format.csv;

import dev.joingen.support.format.Notices;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Warns of a column of text whose values all begin with a space, as in {@code 1, Ada}. No such value equals {@code Ada}. */
final class LeadingSpaces {
    /** The number of rows that are looked at. */
    private static final int ROWS = 100;

    private final Notices notices;
    private final Map<String, String> examples = new LinkedHashMap<>();
    private final Set<String> cleared = new HashSet<>();
    private int rows;

    LeadingSpaces(Notices notices) {
        this.notices = notices;
    }

    boolean isLooking() {
        return rows < ROWS;
    }

    void see(String column, String cell) {
        if (rows < ROWS && !cell.isEmpty()) {
            if (cell.charAt(0) == ' ') {
                examples.putIfAbsent(column, cell);
            } else {
                cleared.add(column);
            }
        }
    }

    void endRow() {
        if (rows < ROWS && ++rows == ROWS) {
            report();
        }
    }

    void report() {
        examples.keySet().removeAll(cleared);
        examples.forEach((column, cell) -> notices.once(
                column,
                "its values all begin with a space, such as %s, and so equal none without one. Set trim: true on the source to cut spaces.",
                cell));
    }
}
