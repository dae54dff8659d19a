package dev.joingen.support.operator.lookup;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.operator.Keyed;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.changelog.Delta;
import dev.joingen.support.state.BufferSize;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.common.state.BroadcastState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.jspecify.annotations.Nullable;

/** Keeps all of a changing table in broadcast state, by primary key. A {@link HeapTable} of the same rows finds them. */
final class BroadcastTableLookup<K, L, R> extends TableFirstLookup<String, K, L, R> {
    private static final long serialVersionUID = 1L;

    /** What the left rows are shuffled by, or null if they are not. */
    private final @Nullable RowIdentity<K, L> shuffle;

    private transient BroadcastState<String, Keyed<K, R>> saved;
    private transient HeapTable<K, L, R> table;
    private transient Map<String, HeapTable.Entry> entries;
    private transient String ownKey;

    BroadcastTableLookup(
            Step<?, ?, K, L, R, ?> step,
            TypeSerializer<K> keys,
            @Nullable RowIdentity<K, L> shuffle,
            BufferSize bufferSize) {
        super(step, keys, bufferSize);
        this.shuffle = shuffle;
    }

    @Override
    void openTable() throws Exception {
        ownKey = keyOf(getRuntimeContext().getTaskInfo());
        table = HeapTable.of(step.logic());
        entries = new HashMap<>();
        saved = getOperatorStateBackend()
                .getBroadcastState(new MapStateDescriptor<>(
                        "table",
                        StringSerializer.INSTANCE,
                        Keyed.serializer(keys, step.right().keptSerializer())));
        for (Map.Entry<String, Keyed<K, R>> row : saved.immutableEntries()) {
            entries.put(
                    row.getKey(),
                    table.add(
                            requireNonNull(row.getValue().key()), row.getValue().row()));
        }
    }

    private static String keyOf(TaskInfo task) {
        return IntStream.iterate(0, number -> number + 1)
                .mapToObj(Integer::toString)
                .filter(key -> task.getIndexOfThisSubtask()
                        == KeyGroupRangeAssignment.assignKeyToParallelOperator(
                                key, task.getMaxNumberOfParallelSubtasks(), task.getNumberOfParallelSubtasks()))
                .findFirst()
                .orElseThrow();
    }

    @Override
    void apply(Delta<K, R> change) throws Exception {
        HeapTable.Entry old = entries.remove(change.id());
        if (old != null) {
            old.remove();
            saved.remove(change.id());
        }
        K key = change.key();
        R row = change.after();
        if (key != null && row != null) {
            entries.put(change.id(), table.add(key, row));
            saved.put(change.id(), new Keyed<>(key, row));
        }
    }

    @Override
    List<R> find(K key, L left) {
        return table.find(key, left);
    }

    @Override
    String stateKey(Delta<K, L> probe) {
        return shuffle == null ? ownKey : shuffle.getKey(probe);
    }
}
