package dev.joingen.support.operator.unbounded;

import dev.joingen.support.operator.changelog.RetentionPolicy;
import dev.joingen.support.operator.changelog.StoredRow;
import dev.joingen.support.state.log.Blocks;
import dev.joingen.support.state.log.TableEntry;
import dev.joingen.support.state.log.TableLog;
import java.io.IOException;
import java.util.function.UnaryOperator;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.BooleanSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.jspecify.annotations.Nullable;

/**
 * One side's rows by key, in a {@link TableLog}. A row's name is its id. Where rows are counted it is the row itself, and the value then has only
 * a placeholder for it. An entry's stamp is when its row was written. A row that has expired is removed when it is met, or by a sweep.
 */
final class RowStore<K, S> {
    /** More than a change appends, so that the sweep comes round. */
    private static final int SWEPT_FOR_A_CHANGE = 4;

    private static final int SWEPT_AT_A_CHECKPOINT = 200_000;

    private final AbstractStreamOperator<?> operator;
    private final RetentionPolicy retention;
    private final boolean counted;
    private final boolean single;
    private final TableLog<K, Object, StoredRow<Object>> table;

    /** What {@link #get} was last asked for, and where that is. */
    private Object name = "";

    private long found;
    private long expiredThrough = Long.MIN_VALUE;

    @SuppressWarnings("unchecked")
    RowStore(
            AbstractStreamOperator<?> operator,
            String side,
            RetentionPolicy retention,
            TypeSerializer<S> rows,
            Blocks blocks)
            throws Exception {
        this.operator = operator;
        this.retention = retention;
        this.counted = retention.layout() == RetentionPolicy.Layout.COUNTED;
        this.single = retention.layout() == RetentionPolicy.Layout.ONE_ROW;
        TypeSerializer<?> names = counted ? rows : StringSerializer.INSTANCE;
        TypeSerializer<?> values = counted ? BooleanSerializer.INSTANCE : rows;
        this.table = new TableLog<>(
                operator,
                side,
                (TypeSerializer<Object>) names,
                new StoredRow.Serializer<>((TypeSerializer<Object>) values),
                !single,
                blocks);
        RowMigration.<K, S>run(operator, side, retention, rows, (key, rowName, stored) -> {
            table.seek(key, 0);
            get(rowName);
            put(stored);
        });
    }

    /** Sets the key that the other methods go by, until {@link #tidy}, and the time by which its rows expire. */
    void seek(K key, long now) throws IOException {
        table.seek(key, 0);
        expiredThrough = retention.expiredThrough(now);
    }

    @Nullable
    StoredRow<S> get(Object wanted) throws Exception {
        name = wanted;
        found = single ? table.first() : table.find(wanted);
        if (found != TableLog.NONE && removeIfExpired(found)) {
            found = TableLog.NONE;
        }
        return found == TableLog.NONE ? null : unpack(table.read(found));
    }

    /** In the place of the row that {@link #get} has just been asked for. Null removes that. */
    void put(@Nullable StoredRow<S> stored) throws Exception {
        if (stored != null && found == TableLog.NONE) {
            table.add(name, stored.written(), pack(stored));
        } else if (stored != null) {
            table.replace(found, name, stored.written(), pack(stored));
        } else if (found != TableLog.NONE) {
            table.remove(found);
        }
    }

    boolean hasAny() throws Exception {
        while (table.first() != TableLog.NONE) {
            if (!removeIfExpired(table.first())) {
                return true;
            }
        }
        return false;
    }

    /** Replaces each row by what the function gives. If that is the row itself, nothing is written. */
    @SuppressWarnings("ReferenceEquality")
    void update(UnaryOperator<StoredRow<S>> function) throws Exception {
        for (long at = table.first(); at != TableLog.NONE; at = table.next(at)) {
            if (!removeIfExpired(at)) {
                TableEntry<K, Object, StoredRow<Object>> entry = table.read(at);
                StoredRow<S> stored = unpack(entry);
                StoredRow<S> updated = function.apply(stored);
                if (updated != stored) {
                    table.replace(at, entry.name(), updated.written(), pack(updated));
                }
            }
        }
    }

    private boolean removeIfExpired(long at) throws Exception {
        boolean expired = table.stamp(at) <= expiredThrough;
        if (expired) {
            table.remove(at);
        }
        return expired;
    }

    /** Call it between changes. */
    void tidy() throws Exception {
        sweep(SWEPT_FOR_A_CHANGE);
        table.tidy();
    }

    /** Completes keyed state, for a checkpoint. */
    void snapshot() throws Exception {
        expiredThrough = retention.expiredThrough(retention.now(operator.getProcessingTimeService()));
        sweep(SWEPT_AT_A_CHECKPOINT);
        table.snapshot();
    }

    private void sweep(int count) throws Exception {
        if (retention.ttl() != null) {
            table.sweep(expiredThrough, count);
        }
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
