package dev.joingen.benchmark;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A row of either input, before a variant has turned it into its own type.
 *
 * @param id negative during the warm-up
 * @param deleted whether it deletes the row that has its primary key
 * @param nexmark the person, auction or bid, in the scenarios on Nexmark's events
 */
public record Event(
        boolean left,
        long key,
        long id,
        int amount,
        String note,
        long time,
        boolean deleted,
        @Nullable Object nexmark) {
    public <T> T as(Class<T> type) {
        return type.cast(requireNonNull(nexmark));
    }
}
