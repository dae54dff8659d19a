package dev.joingen.support.released;

import java.util.List;

/** In state formats 1 and 2, the rows that were added to a cell between two spills, and the cell's progress. */
record Chunk<L, R>(Part<L> left, Part<R> right, long progress) {

    /**
     * One input's rows.
     *
     * @param marks only in state format 1: the rows that have matched, counted from this part's first row. A negative mark names a row of an
     *     earlier chunk.
     */
    record Part<T>(List<T> rows, List<Integer> marks) {}
}
