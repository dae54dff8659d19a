package dev.joingen.support.state;

import java.util.List;

/** The rows that were added to a cell between two spills, and the cell's progress. */
public record Chunk<L, R>(Part<L> left, Part<R> right, long progress) {
    public static <L, R> Chunk<L, R> of(List<L> lefts, List<R> rights, long progress) {
        return new Chunk<>(new Part<>(lefts, List.of()), new Part<>(rights, List.of()), progress);
    }

    /**
     * One input's rows.
     *
     * @param marks only in state format 1: the rows that have matched, counted from this part's first row. A negative mark names a row of an
     *     earlier chunk.
     */
    public record Part<T>(List<T> rows, List<Integer> marks) {}
}
