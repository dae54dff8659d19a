package dev.joingen.support.operator.unbounded;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.operator.Keyed;
import dev.joingen.support.operator.changelog.StoredRow;
import dev.joingen.support.state.log.BlockPool;
import dev.joingen.support.state.log.Table;
import dev.joingen.support.state.log.TableEntry;
import java.util.function.Predicate;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.common.typeutils.base.array.LongPrimitiveArraySerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.jspecify.annotations.Nullable;

/**
 * One side's rows, in a queue for each key. A row's bucket in its {@link Table} is its number in the queue, and it has the number of the next
 * row. So taking a row from the middle leaves no gap to pass over. An entry's stamp is when its row came.
 */
final class WaitingRows<K, S> {
    /** In a queue's ends: the number of its first row, and the one that the next row gets. */
    private static final int FIRST = 0;

    private static final int END = 1;

    private final Table<K, String, Keyed<Long, S>> rows;
    private final Table<K, String, long[]> ends;

    WaitingRows(AbstractStreamOperator<?> operator, String side, TypeSerializer<S> serializer, BlockPool blocks)
            throws Exception {
        this.rows = Table.withoutNames(operator, side, Keyed.serializer(LongSerializer.INSTANCE, serializer), blocks);
        this.ends = Table.withoutNames(operator, side + " ends", LongPrimitiveArraySerializer.INSTANCE, blocks);
    }

    /** The rows that came at this time or before are gone. */
    void expireThrough(long time) {
        rows.expireThrough(time);
        ends.expireThrough(time);
    }

    void add(K key, S row, long now) throws Exception {
        TableEntry<K, String, long[]> known = ends.get(key, 0, "");
        long[] queue = known == null ? new long[2] : known.value();
        long number = queue[END]++;
        ends.put(key, 0, "", now, queue);
        rows.put(key, number, "", now, new Keyed<>(number + 1, row));
    }

    /** Removes the oldest row that passes the test, and returns it. */
    @Nullable
    StoredRow<S> take(K key, Predicate<S> test) throws Exception {
        TableEntry<K, String, long[]> known = ends.get(key, 0, "");
        if (known == null) {
            return null;
        }
        long[] queue = known.value();
        long first = firstUnexpired(key, queue);
        StoredRow<S> taken = null;
        TableEntry<K, String, Keyed<Long, S>> previous = null;
        for (long number = first; taken == null && number < queue[END]; ) {
            TableEntry<K, String, Keyed<Long, S>> entry = requireNonNull(rows.get(key, number, ""));
            long next = requireNonNull(entry.value().key());
            if (test.test(entry.value().row())) {
                taken = new StoredRow<>(entry.value().row(), 1, 0, entry.stamp());
                rows.remove(key, number, "");
                if (previous == null) {
                    first = next;
                } else {
                    rows.put(
                            key,
                            previous.bucket(),
                            "",
                            previous.stamp(),
                            new Keyed<>(next, previous.value().row()));
                }
            }
            previous = entry;
            number = next;
        }
        if (first == queue[END]) {
            ends.remove(key, 0, "");
        } else if (first != queue[FIRST]) {
            ends.put(key, 0, "", known.stamp(), new long[] {first, queue[END]});
        }
        return taken;
    }

    /** Rows expire from the front. An expired row no longer tells its successor, so the numbers are tried in turn. */
    private long firstUnexpired(K key, long[] queue) throws Exception {
        long number = queue[FIRST];
        while (number < queue[END] && !rows.hasAny(key, number)) {
            number++;
        }
        return number;
    }

    /** No row has come later than this. */
    long latest() {
        return rows.greatestStamp();
    }

    /** Completes keyed state, for a checkpoint. */
    void snapshot() throws Exception {
        rows.snapshot();
        ends.snapshot();
    }
}
