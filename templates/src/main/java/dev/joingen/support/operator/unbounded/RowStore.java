package dev.joingen.support.operator.unbounded;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.operator.changelog.RetentionPolicy;
import dev.joingen.support.operator.changelog.StoredRow;
import dev.joingen.support.row.Footprint;
import dev.joingen.support.state.Buffer;
import dev.joingen.support.state.BufferSnapshot;
import dev.joingen.support.state.KeyedEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.jspecify.annotations.Nullable;

/**
 * One side's rows by key: in a buffer while they fit, and else in the state backend. A key with more rows than the buffer
 * should hold is read from the backend each time.
 */
final class RowStore<K, S> {
    private static final int GROUP_BYTES = 110;
    private static final int ENTRY_BYTES = 110;

    private final AbstractStreamOperator<?> operator;
    private final RetentionPolicy retention;
    private final boolean counted;
    private final boolean single;
    private final ToLongFunction<S> footprint;
    private final long largestGroup;
    private final BackendRows<S> saved;
    private final Buffer<K, BufferedRows<K, S>> groups;
    private final BufferSnapshot<K, UnsavedChange<S>> snapshot;

    /** The footprint is that of a row. */
    RowStore(
            AbstractStreamOperator<?> operator,
            String name,
            RetentionPolicy retention,
            TypeSerializer<S> rows,
            ToLongFunction<S> footprint,
            long bufferBytes,
            boolean restored)
            throws Exception {
        this.operator = operator;
        this.retention = retention;
        this.counted = retention.layout() == RetentionPolicy.Layout.COUNTED;
        this.single = retention.layout() == RetentionPolicy.Layout.ONE_ROW;
        this.footprint = footprint;
        this.largestGroup = bufferBytes / 16;
        this.saved = BackendRows.open(operator.getRuntimeContext(), name, retention, rows);
        this.groups = new Buffer<>(bufferBytes, restored ? 0 : Long.MIN_VALUE);
        this.snapshot = new BufferSnapshot<>(operator, name + " buffer", new UnsavedChange.Serializer<>(rows));
        snapshot.restore(list -> {
            for (KeyedEntry<K, UnsavedChange<S>> parked : list) {
                UnsavedChange<S> change = requireNonNull(parked.value());
                operator.setCurrentKey(parked.key());
                saved.put(change.name(), change.stored());
            }
        });
        groups.learnSavedKeys(() -> operator.<K>getKeyedStateBackend()
                .getKeys(BackendRows.stateName(name, retention.layout()), VoidNamespace.INSTANCE));
    }

    /** The key's rows. They are valid until the next {@link #trim}. */
    BufferedRows<K, S> of(K key) {
        BufferedRows<K, S> group = groups.get(key, 0);
        if (group == null) {
            group = new BufferedRows<>(key, groups.mayBeSaved(key, 0));
            groups.add(group, GROUP_BYTES + Footprint.ofKey(key));
        }
        return group;
    }

    /** The name is the row's id, or the row itself where rows are counted. */
    @Nullable
    StoredRow<S> get(BufferedRows<K, S> group, Object name) throws Exception {
        BufferedRows.Entry<S> entry = group.find(name);
        if (entry != null || group.complete) {
            return entry == null ? null : entry.stored;
        }
        operator.setCurrentKey(group.key());
        StoredRow<S> stored = saved.get(name);
        set(group, add(group, name), stored);
        group.complete = single;
        return stored;
    }

    /** Null removes the row. */
    void put(BufferedRows<K, S> group, Object name, @Nullable StoredRow<S> stored) {
        BufferedRows.Entry<S> entry = group.find(name);
        entry = entry != null ? entry : add(group, name);
        set(group, entry, stored);
        entry.changed = true;
        if (stored == null && !group.saved) {
            remove(group, entry);
        }
    }

    /** Whether the key has a row that has not expired. It stops at the first, and what it passes it does not meet again. */
    boolean hasAny(BufferedRows<K, S> group) throws Exception {
        long now = retention.now(operator.getProcessingTimeService());
        while (group.size() > 0) {
            BufferedRows.Entry<S> entry = group.entry(group.size() - 1);
            if (entry.stored != null && retention.isAlive(entry.stored, now)) {
                return true;
            }
            entry.changed = group.saved && (entry.changed || entry.stored != null);
            set(group, entry, null);
            save(group, entry);
            remove(group, entry);
        }
        if (group.complete) {
            return false;
        }
        operator.setCurrentKey(group.key());
        Map.Entry<Object, StoredRow<S>> found = saved.findAny(stored -> retention.isAlive(stored, now));
        if (found != null) {
            set(group, add(group, found.getKey()), found.getValue());
        }
        return found != null;
    }

    /** Replaces each row that has not expired by what the function gives. */
    @SuppressWarnings("ReferenceEquality")
    void update(BufferedRows<K, S> group, UnaryOperator<StoredRow<S>> function) throws Exception {
        long now = retention.now(operator.getProcessingTimeService());
        if (!group.complete) {
            updateSaved(group, stored -> retention.isAlive(stored, now) ? function.apply(stored) : stored);
            return;
        }
        for (int i = group.size() - 1; i >= 0; i--) {
            BufferedRows.Entry<S> entry = group.entry(i);
            if (entry.stored != null && !retention.isAlive(entry.stored, now)) {
                set(group, entry, null);
                entry.changed = group.saved;
            }
            if (entry.stored == null) {
                // Otherwise each read of a busy key would skip the same deleted entries again.
                save(group, entry);
                remove(group, entry);
                continue;
            }
            StoredRow<S> updated = function.apply(entry.stored);
            if (updated != entry.stored) {
                entry.stored = updated;
                entry.changed = true;
            }
        }
    }

    private void updateSaved(BufferedRows<K, S> group, UnaryOperator<StoredRow<S>> function) throws Exception {
        while (group.size() > 0) {
            BufferedRows.Entry<S> entry = group.entry(group.size() - 1);
            save(group, entry);
            remove(group, entry);
        }
        long limit = groups.bytes() + largestGroup;
        group.complete = true;
        operator.setCurrentKey(group.key());
        saved.update((name, stored) -> {
            StoredRow<S> updated = function.apply(stored);
            group.complete &= groups.bytes() < limit;
            if (group.complete) {
                set(group, add(group, name), updated);
            }
            return updated;
        });
    }

    /** Moves rows to the state backend if the buffer is full. Call it between changes. */
    void trim() throws Exception {
        if (groups.overflows(0)) {
            for (BufferedRows<K, S> group : groups.evict(0)) {
                for (int i = 0; i < group.size(); i++) {
                    save(group, group.entry(i));
                }
            }
        }
    }

    /** Completes keyed state, for a checkpoint. */
    @SuppressWarnings("unchecked")
    void snapshot() throws Exception {
        List<KeyedEntry<K, UnsavedChange<S>>> all = new ArrayList<>();
        long now = retention.now(operator.getProcessingTimeService());
        groups.forEach(group -> {
            for (int i = 0; i < group.size(); i++) {
                BufferedRows.Entry<S> entry = group.entry(i);
                StoredRow<S> alive = entry.stored != null && retention.isAlive(entry.stored, now) ? entry.stored : null;
                if (entry.changed && (alive != null || group.saved)) {
                    S deleted = counted && alive == null ? (S) entry.name : null;
                    all.add(new KeyedEntry<>(
                            group.key(),
                            0,
                            Long.MAX_VALUE,
                            new UnsavedChange<>(counted ? null : (String) entry.name, deleted, alive)));
                }
            }
        });
        snapshot.save(all);
    }

    long bufferedBytes() {
        return groups.bytes();
    }

    private void save(BufferedRows<K, S> group, BufferedRows.Entry<S> entry) throws Exception {
        if (entry.changed) {
            operator.setCurrentKey(group.key());
            saved.put(entry.name, entry.stored);
            groups.markSaved(group.key(), 0);
        }
    }

    private BufferedRows.Entry<S> add(BufferedRows<K, S> group, Object name) {
        groups.grow(group, weigh(name));
        return group.add(name);
    }

    private void remove(BufferedRows<K, S> group, BufferedRows.Entry<S> entry) {
        set(group, entry, null);
        groups.grow(group, -weigh(entry.name));
        group.remove(entry);
    }

    private void set(BufferedRows<K, S> group, BufferedRows.Entry<S> entry, @Nullable StoredRow<S> stored) {
        if (!counted) {
            groups.grow(group, weighRow(stored) - weighRow(entry.stored));
        }
        entry.stored = stored;
    }

    private long weighRow(@Nullable StoredRow<S> stored) {
        return stored == null ? 0 : footprint.applyAsLong(stored.row());
    }

    @SuppressWarnings("unchecked")
    private long weigh(Object name) {
        return ENTRY_BYTES + (counted ? footprint.applyAsLong((S) name) : single ? 0 : Footprint.of((String) name));
    }
}
