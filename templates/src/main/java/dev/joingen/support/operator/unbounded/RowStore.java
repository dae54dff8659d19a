package dev.joingen.support.operator.unbounded;

import dev.joingen.support.operator.SelfKeyedOperator;
import dev.joingen.support.operator.changelog.RetentionPolicy;
import dev.joingen.support.operator.changelog.StoredRow;
import dev.joingen.support.released.ReleasedRows;
import dev.joingen.support.state.log.Store;
import dev.joingen.support.state.log.Table;
import dev.joingen.support.state.log.TableEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.BooleanSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;
import org.jspecify.annotations.Nullable;

/**
 * One side's rows by key, in a {@link Table}. A row's name is its id. Where rows are counted it is the row itself, and the value then has only
 * a placeholder for it. An entry's stamp is when its row was written.
 */
final class RowStore<K, S> implements Store {
    private static final long USUAL = 0;

    /** The bucket of the rows that a change with very many partners has been paired with so far. */
    private static final long PARKED = 1;

    private final RetentionPolicy retention;
    private final ProcessingTimeService wallClock;
    private final boolean counted;
    private final Table<K, Object, StoredRow<Object>> table;

    @SuppressWarnings("unchecked")
    RowStore(SelfKeyedOperator<?> operator, String side, RetentionPolicy retention, TypeSerializer<S> rows)
            throws Exception {
        this.retention = retention;
        this.wallClock = operator.getProcessingTimeService();
        this.counted = retention.layout() == RetentionPolicy.Layout.COUNTED;
        TypeSerializer<?> names = counted ? rows : StringSerializer.INSTANCE;
        TypeSerializer<?> values = counted ? BooleanSerializer.INSTANCE : rows;
        this.table = new Table<>(
                operator,
                side,
                (TypeSerializer<Object>) names,
                new StoredRow.Serializer<>((TypeSerializer<Object>) values),
                retention.layout() != RetentionPolicy.Layout.ONE_ROW,
                operator.blocks());
        operator.checkpointed(this);
        if (operator.restoresRelease()) {
            ReleasedRows.<K, S>move(operator, side, retention, rows, this::put);
        }
    }

    /** Lets the rows expire whose TTL is over. Returns the time to store with a row. */
    long advanceClock() {
        long now = retention.now(wallClock);
        table.expireThrough(retention.expiredThrough(now));
        return now;
    }

    @Nullable
    StoredRow<S> get(K key, Object name) throws Exception {
        TableEntry<K, Object, StoredRow<Object>> entry = table.get(key, USUAL, name);
        return entry == null ? null : unpack(entry);
    }

    /** Null removes the row. */
    void put(K key, Object name, @Nullable StoredRow<S> stored) throws Exception {
        if (stored == null) {
            table.remove(key, USUAL, name);
        } else {
            table.put(key, USUAL, name, stored.written(), pack(stored));
        }
    }

    boolean hasAny(K key) throws Exception {
        return table.hasAny(key, USUAL);
    }

    /** Replaces each of the key's rows by what the function gives. If that is the row itself, nothing is written. */
    @SuppressWarnings("ReferenceEquality")
    void update(K key, UnaryOperator<StoredRow<S>> function) throws Exception {
        table.update(key, USUAL, entry -> {
            StoredRow<S> stored = unpack(entry);
            StoredRow<S> updated = function.apply(stored);
            return updated == stored ? null : pack(updated);
        });
    }

    /** How many distinct rows the key has, or the limit if it has more. */
    int count(K key, int limit) throws Exception {
        return table.count(key, USUAL, limit);
    }

    /** The key's rows, each with its number of copies. */
    List<StoredRow<S>> all(K key) throws Exception {
        List<StoredRow<S>> rows = new ArrayList<>(1);
        for (TableEntry<K, Object, StoredRow<Object>> entry : table.all(key, USUAL)) {
            rows.add(unpack(entry));
        }
        return rows;
    }

    /** Updates so many of the key's rows, and parks them where no other method finds them. Returns whether none is left. */
    boolean park(K key, int count, UnaryOperator<StoredRow<S>> function) throws Exception {
        return move(key, USUAL, PARKED, count, function);
    }

    /** Brings so many parked rows back. Returns whether none is left. */
    boolean unpark(K key, int count) throws Exception {
        return move(key, PARKED, USUAL, count, UnaryOperator.identity());
    }

    boolean hasParked(K key) throws Exception {
        return table.hasAny(key, PARKED);
    }

    private boolean move(K key, long from, long to, int count, UnaryOperator<StoredRow<S>> function) throws Exception {
        for (TableEntry<K, Object, StoredRow<Object>> entry : table.some(key, from, count)) {
            table.remove(key, from, entry.name());
            table.put(key, to, entry.name(), entry.stamp(), pack(function.apply(unpack(entry))));
        }
        return !table.hasAny(key, from);
    }

    long size() {
        return table.size();
    }

    void clear() throws Exception {
        table.clear();
    }

    @Override
    public void snapshot() throws Exception {
        advanceClock();
        table.snapshot();
    }

    private StoredRow<Object> pack(StoredRow<S> stored) {
        return new StoredRow<>(counted ? true : stored.row(), stored.copies(), stored.matches(), 0);
    }

    @SuppressWarnings("unchecked")
    private StoredRow<S> unpack(TableEntry<K, Object, StoredRow<Object>> entry) {
        StoredRow<Object> value = entry.value();
        return new StoredRow<>(
                (S) (counted ? entry.name() : value.row()), value.copies(), value.matches(), entry.stamp());
    }
}
