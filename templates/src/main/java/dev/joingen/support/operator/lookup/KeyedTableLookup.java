package dev.joingen.support.operator.lookup;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.changelog.Delta;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.log.Table;
import dev.joingen.support.state.log.TableEntry;
import java.util.List;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;

/** Keeps its subtask's part of a changing table in a {@link Table}. A row's name there is its primary key, unless that is the join's key. */
final class KeyedTableLookup<K, L, R> extends TableFirstLookup<K, K, L, R> {
    private static final long serialVersionUID = 1L;

    private final boolean hasOneRowForEachKey;

    private transient Table<K, String, R> table;

    KeyedTableLookup(
            Step<?, ?, K, L, R, ?> step, TypeSerializer<K> keys, boolean hasOneRowForEachKey, BufferSize bufferSize) {
        super(step, keys, bufferSize);
        this.hasOneRowForEachKey = hasOneRowForEachKey;
    }

    @Override
    void openTable() throws Exception {
        table = checkpointed(new Table<>(
                this,
                "table",
                StringSerializer.INSTANCE,
                step.right().keptSerializer(),
                !hasOneRowForEachKey,
                blocks()));
    }

    @Override
    void apply(Delta<K, R> change) throws Exception {
        K key = change.key();
        if (key == null) {
            return;
        }
        R row = change.after();
        if (row == null) {
            held.add(table.remove(key, 0, change.id()) ? -1 : 0);
        } else {
            held.add(table.put(key, 0, change.id(), 0, row) ? 1 : 0);
        }
    }

    @Override
    List<R> find(K key, L left) throws Exception {
        return table.all(key, 0).stream().map(TableEntry::value).toList();
    }

    @Override
    K stateKey(Delta<K, L> probe) {
        return requireNonNull(probe.key());
    }
}
