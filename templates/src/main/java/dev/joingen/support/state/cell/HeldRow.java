package dev.joingen.support.state.cell;

import dev.joingen.support.time.Timed;

/** A row that a join holds, and whether it has found a partner. */
public final class HeldRow<T extends Timed> {
    static final int UNSAVED = -1;

    private final T row;
    private final long time;
    boolean matched;
    boolean matchSaved;

    /** The row's place among the saved rows of its cell and input, by which a later chunk can mark it. */
    int position = UNSAVED;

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

    /** Whether the state backend has the row. Until it does, a mutable row can be changed in place. */
    public boolean isSaved() {
        return position != UNSAVED;
    }

    public boolean matched() {
        return matched;
    }
}
