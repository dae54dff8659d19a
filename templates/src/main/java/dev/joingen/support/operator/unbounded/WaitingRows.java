package dev.joingen.support.operator.unbounded;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.operator.Keyed;
import dev.joingen.support.operator.changelog.RetentionPolicy;
import dev.joingen.support.operator.changelog.StoredRow;
import dev.joingen.support.state.log.Blocks;
import dev.joingen.support.state.log.TableEntry;
import dev.joingen.support.state.log.TableLog;
import java.util.function.Predicate;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.api.common.typeutils.base.array.LongPrimitiveArraySerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.jspecify.annotations.Nullable;

/**
 * One side's rows, in a queue for each key. A row's bucket in the {@link TableLog} is its number in the queue, and it has the number of the next
 * row. So taking a row from the middle leaves no gap to pass over. An entry's stamp is when its row came.
 */
final class WaitingRows<K, S> {
    /** More than a row appends, so that the sweep comes round. */
    private static final int SWEPT_FOR_A_ROW = 4;

    private static final int SWEPT_AT_A_CHECKPOINT = 200_000;

    /** In a queue's ends: the number of its first row, and the one that the next row gets. */
    private static final int FIRST = 0;

    private static final int END = 1;

    private final RetentionPolicy retention;
    private final TableLog<K, String, Keyed<Long, S>> rows;
    private final TableLog<K, String, long[]> ends;

    WaitingRows(
            AbstractStreamOperator<?> operator,
            String side,
            RetentionPolicy retention,
            TypeSerializer<S> serializer,
            Blocks blocks)
            throws Exception {
        this.retention = retention;
        this.rows = new TableLog<>(
                operator,
                side,
                StringSerializer.INSTANCE,
                Keyed.serializer(LongSerializer.INSTANCE, serializer),
                false,
                blocks);
        this.ends = new TableLog<>(
                operator,
                side + " ends",
                StringSerializer.INSTANCE,
                LongPrimitiveArraySerializer.INSTANCE,
                false,
                blocks);
    }

    void add(K key, S row, long now) throws Exception {
        long at = ends.seek(key, 0);
        long[] queue = at == TableLog.NONE ? new long[2] : ends.read(at).value();
        long number = queue[END]++;
        put(ends, at, now, queue);
        // A row that has expired with an earlier queue may still have the number.
        put(rows, rows.seek(key, number), now, new Keyed<>(number + 1, row));
    }

    /** Removes the oldest row that passes the test, and returns it. */
    @Nullable
    StoredRow<S> take(K key, Predicate<S> test, long now) throws Exception {
        long at = ends.seek(key, 0);
        if (at == TableLog.NONE) {
            return null;
        }
        long[] queue = ends.read(at).value();
        long first = firstUnexpired(key, queue, now);
        StoredRow<S> taken = null;
        long previous = -1;
        long number = first;
        while (taken == null && number < queue[END]) {
            long address = rows.seek(key, number);
            TableEntry<K, String, Keyed<Long, S>> entry = rows.read(address);
            long next = requireNonNull(entry.value().key());
            if (test.test(entry.value().row())) {
                taken = new StoredRow<>(entry.value().row(), 1, 0, entry.stamp());
                rows.remove(address);
                if (previous < 0) {
                    first = next;
                } else {
                    link(key, previous, next);
                }
            }
            previous = number;
            number = next;
        }
        if (first == queue[END]) {
            ends.remove(at);
        } else if (first != queue[FIRST]) {
            put(ends, at, ends.stamp(at), new long[] {first, queue[END]});
        }
        return taken;
    }

    /** Rows expire from the front. One that the sweep has removed no longer tells its successor, so the numbers are tried in turn. */
    private long firstUnexpired(K key, long[] queue, long now) throws Exception {
        long number = queue[FIRST];
        for (; number < queue[END]; number++) {
            long at = rows.seek(key, number);
            if (at != TableLog.NONE && rows.stamp(at) > retention.expiredThrough(now)) {
                break;
            }
        }
        return number;
    }

    private void link(K key, long number, long next) throws Exception {
        long at = rows.seek(key, number);
        put(rows, at, rows.stamp(at), new Keyed<>(next, rows.read(at).value().row()));
    }

    private static <V> void put(TableLog<?, String, V> table, long at, long stamp, V value) throws Exception {
        if (at == TableLog.NONE) {
            table.add("", stamp, value);
        } else {
            table.replace(at, "", stamp, value);
        }
    }

    /** No row has come later than this. */
    long latest() {
        return rows.greatestStamp();
    }

    /** Call it between rows. */
    void tidy(long now) throws Exception {
        sweep(now, SWEPT_FOR_A_ROW);
        rows.tidy();
        ends.tidy();
    }

    /** Completes keyed state, for a checkpoint. */
    void snapshot(long now) throws Exception {
        sweep(now, SWEPT_AT_A_CHECKPOINT);
        rows.snapshot();
        ends.snapshot();
    }

    private void sweep(long now, int count) throws Exception {
        if (retention.ttl() != null) {
            rows.sweep(retention.expiredThrough(now), count);
            ends.sweep(retention.expiredThrough(now), count);
        }
    }
}
