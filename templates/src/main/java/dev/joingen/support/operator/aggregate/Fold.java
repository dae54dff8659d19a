package dev.joingen.support.operator.aggregate;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a group gives. Generated code implements it for {@code group}, and {@code TopRows} for {@code top}. */
public interface Fold<I, K, A, O> extends Accumulating<I, K, A, O> {
    /** The key of the only group, if there is no {@code by}. As a changelog, that group has its result even without rows. */
    default @Nullable K onlyKey() {
        return null;
    }

    /** The group's rows. The window's bounds are 0 where it has none. */
    List<O> results(K key, A accumulator, long windowStart, long windowEnd);
}
