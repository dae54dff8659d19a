package dev.joingen.support.operator.aggregate;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.metrics.RowCounter;
import dev.joingen.support.operator.SelfKeyedOperator;
import dev.joingen.support.operator.Stamped;
import dev.joingen.support.operator.changelog.RetentionPolicy;
import dev.joingen.support.serial.RowSerializer;
import dev.joingen.support.state.log.CachedTable;
import java.time.Duration;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;
import org.apache.flink.util.function.ThrowingConsumer;
import org.jspecify.annotations.Nullable;

/** Numbers each group's rows from 1, and keeps the last few. A group that has had no row for its ttl starts anew. */
final class NumberedRows<K, I> {
    private static final long SWEEP_MILLIS = 1_000;
    private static final int GROUPS_OF_A_SWEEP = 200_000;
    private static final int BYTES_OF_A_COUNT = 48;

    /** Each with the time of its last row, by the wall clock. */
    private final CachedTable<K, Stamped<Long>> counts;

    /** A row's bucket is its number. */
    private final CachedTable<K, I> rows;

    private final int kept;
    private final RetentionPolicy retention;
    private final ProcessingTimeService wallClock;
    private final RowCounter expired;
    private final ThrowingConsumer<K, Exception> onExpiry;

    /** The budget is in bytes of heap. Flink cancels the timer when the task ends. */
    @SuppressWarnings("FutureReturnValueIgnored")
    NumberedRows(
            SelfKeyedOperator<?> operator,
            String name,
            RowSerializer<I> serializer,
            int kept,
            @Nullable Duration ttl,
            long budget,
            ThrowingConsumer<K, Exception> onExpiry)
            throws Exception {
        this.counts = operator.checkpointed(new CachedTable<>(
                operator,
                "counts",
                new Stamped.Serializer<>(LongSerializer.INSTANCE),
                count -> BYTES_OF_A_COUNT,
                budget / 3,
                operator.blocks()));
        this.rows = operator.checkpointed(new CachedTable<>(
                operator, "last rows", serializer, serializer::footprint, budget - budget / 3, operator.blocks()));
        this.kept = kept;
        this.retention = new RetentionPolicy(RetentionPolicy.Layout.ONE_ROW, ttl);
        this.wallClock = operator.getProcessingTimeService();
        this.expired = new RowCounter(operator.getRuntimeContext(), RowCounter.Kind.EXPIRED, name);
        this.onExpiry = onExpiry;
        if (ttl != null) {
            wallClock.scheduleWithFixedDelay(
                    now -> counts.expire(retention.expiredThrough(now), GROUPS_OF_A_SWEEP, this::expire),
                    SWEEP_MILLIS,
                    SWEEP_MILLIS);
        }
    }

    /** The number of the group's next row. */
    long next(K key) throws Exception {
        Stamped<Long> count = counts.get(key, 0);
        if (count != null && count.time() <= retention.expiredThrough(wallClock.getCurrentProcessingTime())) {
            expire(key, count);
            return 1;
        }
        return count == null ? 1 : requireNonNull(count.row()) + 1;
    }

    /** Null for a number below 1. */
    @Nullable
    I get(K key, long number) throws Exception {
        return number < 1 ? null : rows.get(key, number);
    }

    void add(K key, long number, I row) throws Exception {
        long now = wallClock.getCurrentProcessingTime();
        counts.put(key, 0, now, new Stamped<>(now, number));
        counts.trim();
        if (kept > 0) {
            rows.put(key, number, row);
            if (number > kept) {
                rows.remove(key, number - kept);
            }
            rows.trim();
        }
    }

    long size() {
        return rows.size();
    }

    private void expire(K key, Stamped<Long> count) throws Exception {
        long last = requireNonNull(count.row());
        for (long number = Math.max(1, last - kept + 1); number <= last; number++) {
            rows.remove(key, number);
        }
        expired.add();
        onExpiry.accept(key);
    }
}
