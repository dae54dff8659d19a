package dev.joingen.support.join;

import dev.joingen.support.DataException;
import dev.joingen.support.Input;
import dev.joingen.support.Printable;
import dev.joingen.support.serial.RowSerializer;
import org.jspecify.annotations.Nullable;

/**
 * What a join takes from one input.
 *
 * @param <I> the input's rows
 * @param <K> the join key
 * @param <S> the part of a row that the join keeps
 */
public interface JoinSide<I, K, S> extends Input<I> {
    /** The row's key, or null if any part of it is NULL. */
    @Nullable
    K key(I row);

    /** The time is of no account where the input has none. */
    S keep(I row, long time);

    RowSerializer<S> keptRows();

    /** The key and the kept fields of a row that passes the filter. If it lacks what it needs, the job fails. */
    default Keyed<K, S> keyed(I row) {
        String problem = problem(row);
        if (problem != null) {
            throw new DataException(problem + "; row: " + Printable.line(String.valueOf(row)));
        }
        return new Keyed<>(key(row), keep(row, millis(row)));
    }
}
