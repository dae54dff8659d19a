package dev.joingen.support.join;

import dev.joingen.support.serial.RowSerializer;
import dev.joingen.support.state.Timed;
import org.jspecify.annotations.Nullable;

/**
 * What a join takes from one input.
 *
 * @param <I> the input's rows
 * @param <K> the join key
 * @param <S> the part of a row that the join keeps
 */
public interface JoinSide<I, K, S extends Timed> extends TimedInput<I> {
    /** The row's key, or null if any part of it is NULL. */
    @Nullable
    K key(I row);

    S keep(I row, long time);

    RowSerializer<S> keptRows();
}
