package dev.joingen.support.state.cell;

import java.util.List;

/** What changed in a cell between two saves. Keyed state holds a list of these, and only ever appends to it. */
public record Chunk<L, R>(Part<L> left, Part<R> right, long progress) {
    /**
     * The changes to one input's rows.
     *
     * @param marks the rows that have matched, counted from this part's first row: a negative mark names a row of
     *     an earlier chunk
     */
    public record Part<T>(List<T> rows, List<Integer> marks) {
        private static final Part<Object> EMPTY = new Part<>(List.of(), List.of());

        @SuppressWarnings("unchecked")
        static <T> Part<T> empty() {
            return (Part<T>) EMPTY;
        }
    }
}
