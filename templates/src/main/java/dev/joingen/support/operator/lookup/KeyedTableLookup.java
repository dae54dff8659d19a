package dev.joingen.support.operator.lookup;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.changelog.Delta;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.log.Blocks;
import dev.joingen.support.state.log.TableLog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.runtime.state.StateSnapshotContext;

/** Keeps its subtask's part of a changing table in a {@link TableLog}. A row's name there is its primary key, unless that is the join's key. */
final class KeyedTableLookup<K, L, R> extends TableFirstLookup<K, K, L, R> {
    private static final long serialVersionUID = 1L;

    private final boolean hasOneRowForEachKey;

    private transient TableLog<K, String, R> table;

    KeyedTableLookup(
            Step<?, ?, K, L, R, ?> step, TypeSerializer<K> keys, boolean hasOneRowForEachKey, BufferSize bufferSize) {
        super(step, keys, bufferSize);
        this.hasOneRowForEachKey = hasOneRowForEachKey;
    }

    @Override
    void openTable(Blocks memory) throws Exception {
        table = new TableLog<>(
                this, "table", StringSerializer.INSTANCE, step.right().keptSerializer(), !hasOneRowForEachKey, memory);
    }

    @Override
    void apply(Delta<K, R> change) throws Exception {
        K key = change.key();
        if (key == null) {
            return;
        }
        long first = table.seek(key, 0);
        long old = hasOneRowForEachKey ? first : table.find(change.id());
        R row = change.after();
        if (row != null && old != TableLog.NONE) {
            table.replace(old, change.id(), 0, row);
        } else if (row != null) {
            table.add(change.id(), 0, row);
            held.add(1);
        } else if (old != TableLog.NONE) {
            table.remove(old);
            held.add(-1);
        }
        table.tidy();
    }

    @Override
    List<R> find(K key, L left) throws IOException {
        List<R> rows = new ArrayList<>(1);
        for (long at = table.seek(key, 0); at != TableLog.NONE; at = table.next(at)) {
            rows.add(table.read(at).value());
        }
        return rows;
    }

    @Override
    K stateKey(Delta<K, L> probe) {
        return requireNonNull(probe.key());
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        table.snapshot();
    }
}
