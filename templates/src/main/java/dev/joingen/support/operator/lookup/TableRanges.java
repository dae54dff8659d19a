package dev.joingen.support.operator.lookup;

import org.jspecify.annotations.Nullable;

/**
 * What a lookup's condition asks of a table's rows: {@code start <= greatestStart AND end >= leastEnd}. The two values of a comparison are
 * of one class. NULL passes neither.
 */
public interface TableRanges<L, R> {
    @Nullable
    Object start(R row);

    @Nullable
    Object end(R row);

    @Nullable
    Object greatestStart(L left);

    @Nullable
    Object leastEnd(L left);
}
