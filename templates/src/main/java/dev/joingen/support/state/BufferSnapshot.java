package dev.joingen.support.state;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.util.function.ThrowingConsumer;

/**
 * What a buffer has and the rest of keyed state lacks, as each checkpoint saves it: one list for each key group, written anew.
 * A row that stays in the buffer therefore never costs an entry or a timer of its own in the state backend.
 */
public final class BufferSnapshot<K, V> {
    private final AbstractStreamOperator<?> operator;
    private final String name;
    private final KeyGroupLists<K, V> lists;

    /** The key under which each key group's list is. */
    private final Map<Integer, K> filed = new HashMap<>();

    public BufferSnapshot(AbstractStreamOperator<?> operator, String name, TypeSerializer<V> values) throws Exception {
        this.operator = operator;
        this.name = name;
        this.lists = new KeyGroupLists<>(operator, name, values);
    }

    /** Removes the restored lists. The consumer gets one at a time, and must put it into the state backend. */
    public void restore(ThrowingConsumer<List<KeyedEntry<K, V>>, Exception> each) throws Exception {
        List<K> keys;
        try (Stream<K> all = operator.<K>getKeyedStateBackend().getKeys(name, 0L)) {
            keys = all.toList();
        }
        for (K key : keys) {
            each.accept(lists.take(key, 0));
        }
    }

    /** For {@code snapshotState}, which comes before the backend's own snapshot. */
    public void save(List<KeyedEntry<K, V>> entries) throws Exception {
        Map<Integer, List<KeyedEntry<K, V>>> byGroup = lists.byGroup(entries);
        filed.entrySet().removeIf(list -> {
            boolean emptied = !byGroup.containsKey(list.getKey());
            if (emptied) {
                lists.clear(list.getValue(), 0);
            }
            return emptied;
        });
        for (Map.Entry<Integer, List<KeyedEntry<K, V>>> group : byGroup.entrySet()) {
            List<KeyedEntry<K, V>> list = group.getValue();
            lists.replace(
                    filed.computeIfAbsent(group.getKey(), absent -> list.get(0).key()), 0, list);
        }
    }
}
