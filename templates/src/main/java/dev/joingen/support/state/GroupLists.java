package dev.joingen.support.state;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.runtime.state.internal.InternalListState;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;

/**
 * Lists in keyed state that each hold entries of many keys, all of one key group. One write then does for thousands, and a
 * rescale still moves each entry with its key. A list is filed under any one of the group's keys.
 */
final class GroupLists<K, V> {
    private final AbstractStreamOperator<?> operator;
    private final InternalListState<K, Long, Parked<K, V>> lists;
    private final int groups;

    @SuppressWarnings("unchecked")
    GroupLists(AbstractStreamOperator<?> operator, String name, TypeSerializer<V> values) throws Exception {
        KeyedStateBackend<K> backend = operator.getKeyedStateBackend();
        ListState<Parked<K, V>> state = backend.getOrCreateKeyedState(
                LongSerializer.INSTANCE,
                new ListStateDescriptor<>(name, new Parked.Serializer<>(backend.getKeySerializer(), values)));
        this.operator = operator;
        this.lists = (InternalListState<K, Long, Parked<K, V>>) state;
        this.groups = operator.getRuntimeContext().getTaskInfo().getMaxNumberOfParallelSubtasks();
    }

    /** The entries by their key group. */
    Map<Integer, List<Parked<K, V>>> byGroup(List<Parked<K, V>> entries) {
        Map<Integer, List<Parked<K, V>>> byGroup = new HashMap<>();
        for (Parked<K, V> entry : entries) {
            byGroup.computeIfAbsent(
                            KeyGroupRangeAssignment.assignToKeyGroup(entry.key(), groups), group -> new ArrayList<>())
                    .add(entry);
        }
        return byGroup;
    }

    /** The list that is filed under the key and the number. This sets Flink's current key. */
    ListState<Parked<K, V>> at(K key, long number) {
        operator.setCurrentKey(key);
        lists.setCurrentNamespace(number);
        return lists;
    }

    /** Removes a list, and returns what it held. */
    List<Parked<K, V>> take(K key, long number) throws Exception {
        List<Parked<K, V>> entries = new ArrayList<>();
        Iterable<Parked<K, V>> saved = at(key, number).get();
        if (saved != null) {
            saved.forEach(entries::add);
            lists.clear();
        }
        return entries;
    }
}
