package dev.joingen.support.operator.unbounded;

import dev.joingen.support.operator.changelog.StoredRow;

/** What one change does to a join: something before, something to each row that it meets, and something after. */
abstract class Visit<K, T> {
    /** The side whose rows it meets. */
    final RowStore<K, T> rows;

    /** How many partners it has found so far. */
    long partners;

    Visit(RowStore<K, T> rows) {
        this.rows = rows;
    }

    /** Returns whether it must meet the rows at all. */
    abstract boolean begin() throws Exception;

    /** Returns the row as it is to be stored, which mostly is the given one. */
    abstract StoredRow<T> meet(StoredRow<T> row);

    abstract void end() throws Exception;
}
