package dev.joingen.support.state.cell;

import dev.joingen.support.time.Timed;

/** A row in a cell. */
public final class HeldRow<T extends Timed> {
    private final T row;
    private final long time;
    boolean saved;

    HeldRow(T row) {
        this.row = row;
        this.time = row.time();
    }

    public T row() {
        return row;
    }

    public long time() {
        return time;
    }

    /** Whether the row has spilled to the table. Until then, a mutable row can be changed in place. */
    public boolean isSaved() {
        return saved;
    }
}
