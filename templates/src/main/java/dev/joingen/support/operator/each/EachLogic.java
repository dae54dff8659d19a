package dev.joingen.support.operator.each;

import dev.joingen.support.operator.JoinLogic;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.jspecify.annotations.Nullable;

/**
 * The logic of a join with {@code group: {each}}.
 *
 * @param <A> the accumulator of one left row's pairs, which is mutable
 */
public interface EachLogic<K, L, R, A, O> extends JoinLogic<K, L, R, O> {
    A create();

    /** Folds a pair, if it passes the block's {@code where}. The right row is null for a left row that has no partner. */
    void add(A accumulator, @Nullable K key, L left, @Nullable R right, long windowStart, long windowEnd);

    /** The left row's result, or null if no pair was folded or the block's {@code having} drops it. */
    @Nullable
    O finish(A accumulator, @Nullable K key, L left, long windowStart, long windowEnd);

    /** About how much heap the accumulator takes. */
    long footprint(A accumulator);

    TypeSerializer<A> accumulatorSerializer();

    @Override
    default boolean foldsPartners() {
        return true;
    }

    /** For a left row that has one partner at most. */
    @Override
    default @Nullable O result(@Nullable K key, @Nullable L left, @Nullable R right, long windowStart, long windowEnd) {
        A accumulator = create();
        add(accumulator, key, Objects.requireNonNull(left), right, windowStart, windowEnd);
        return finish(accumulator, key, left, windowStart, windowEnd);
    }

    @Override
    default @Nullable O resultOfAll(K key, L left, Stream<R> partners, long windowStart, long windowEnd) {
        A accumulator = create();
        partners.forEach(right -> add(accumulator, key, left, right, windowStart, windowEnd));
        return finish(accumulator, key, left, windowStart, windowEnd);
    }
}
