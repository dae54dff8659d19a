package dev.joingen.support.operator.upsert;

import dev.joingen.support.Change;
import dev.joingen.support.operator.DueQueue;
import dev.joingen.support.operator.SelfKeyedOperator;
import dev.joingen.support.state.log.Table;
import dev.joingen.support.state.log.TableEntry;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.BooleanSerializer;
import org.apache.flink.api.common.typeutils.base.ListSerializer;
import org.apache.flink.types.RowKind;

/** For each epoch that is not written yet, its keys' net changes, in the order in which the keys first changed. */
final class UnwrittenChanges<T> {
    /** In the queue, an entry's time is its epoch, followed by so many bits that count up. */
    private static final int BITS_OF_AN_EPOCH = 32;

    /** In a list of changes: a row that came and went within the epoch. */
    private static final RowKind CANCELLED = RowKind.UPDATE_BEFORE;

    /** A key's bucket is the epoch. */
    private final Table<String, String, List<Change<T>>> changes;

    private final DueQueue<String, Boolean> order;
    private long epochOfCount;
    private long count;

    /** Takes a key's net change. With {@code cameAndWent}, it is the deletion of a row that the same epoch had added. */
    interface Writer<T> {
        void write(String key, long epoch, Change<T> change, boolean cameAndWent) throws Exception;
    }

    UnwrittenChanges(SelfKeyedOperator<?> operator, TypeSerializer<T> rows) throws Exception {
        changes = operator.checkpointed(Table.withoutNames(
                operator, "changes", new ListSerializer<>(Change.serializer(rows)), operator.blocks()));
        order = new DueQueue<>(operator, "order", BooleanSerializer.INSTANCE);
    }

    /** Sets what the key is to have. The change is an insertion or a deletion. */
    void set(String key, long epoch, Change<T> change) throws Exception {
        put(key, epoch, List.of(change));
    }

    /** Adds a change to a key that has one row at most once all changes of the epoch are there. They may come in any order. */
    void add(String key, long epoch, Change<T> change) throws Exception {
        TableEntry<String, String, List<Change<T>>> known = changes.get(key, epoch, "");
        List<Change<T>> net = known == null ? new ArrayList<>(1) : known.value();
        net.removeIf(other -> other.kind() == CANCELLED);
        if (change.adds()) {
            net.add(Change.insert(change.row()));
        } else if (!net.remove(Change.insert(change.row()))) {
            net.add(Change.delete(change.row()));
        } else if (net.isEmpty()) {
            net.add(new Change<>(CANCELLED, change.row()));
        }
        put(key, epoch, net);
    }

    private void put(String key, long epoch, List<Change<T>> net) throws Exception {
        if (changes.put(key, epoch, "", 0, net)) {
            count = epoch == epochOfCount ? count + 1 : 0;
            epochOfCount = epoch;
            order.add(key, (epoch << BITS_OF_AN_EPOCH) + count, null);
        }
    }

    void remove(String key, long epoch) throws Exception {
        changes.remove(key, epoch, "");
    }

    /** Hands over the changes of the epochs up to the given one, for so many keys. Returns whether that was all. */
    boolean write(long throughEpoch, long mostKeys, Writer<T> writer) throws Exception {
        for (long keys = 0; keys < mostKeys; keys++) {
            if (!order.next(((throughEpoch + 1) << BITS_OF_AN_EPOCH) - 1)) {
                return true;
            }
            String key = order.key();
            long epoch = order.time() >> BITS_OF_AN_EPOCH;
            TableEntry<String, String, List<Change<T>>> known = changes.get(key, epoch, "");
            if (known != null) {
                remove(key, epoch);
                Change<T> newest = newestOf(known.value());
                writer.write(key, epoch, newest, newest.kind() == CANCELLED);
            }
        }
        return false;
    }

    private static <T> Change<T> newestOf(List<Change<T>> net) {
        Change<T> newest = net.get(0);
        for (Change<T> change : net) {
            newest = change.adds() ? change : newest;
        }
        return newest;
    }

    long size() {
        return changes.size();
    }
}
