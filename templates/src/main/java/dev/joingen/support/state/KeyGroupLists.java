package dev.joingen.support.state;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.ListSerializer;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;

/**
 * Lists in keyed state that each hold entries of many keys, all of one key group. One write then does for thousands, and a
 * rescale still moves each entry with its key. A list is filed under any one of the group's keys.
 */
public final class KeyGroupLists<K, V> {
    /** The number of entries that are packed into one element of a list. */
    private static final int PAGE = 512;

    private final PackedLists<K, List<KeyedEntry<K, V>>> pages;
    private final int groups;

    public KeyGroupLists(AbstractStreamOperator<?> operator, String name, TypeSerializer<V> values) throws Exception {
        TypeSerializer<K> keys = operator.<K>getKeyedStateBackend().getKeySerializer();
        this.pages = new PackedLists<>(operator, name, new ListSerializer<>(new KeyedEntry.Serializer<>(keys, values)));
        this.groups = operator.getRuntimeContext().getTaskInfo().getMaxNumberOfParallelSubtasks();
    }

    /** The entries by their key group. */
    public Map<Integer, List<KeyedEntry<K, V>>> byGroup(List<KeyedEntry<K, V>> entries) {
        Map<Integer, List<KeyedEntry<K, V>>> byGroup = new HashMap<>();
        for (KeyedEntry<K, V> entry : entries) {
            byGroup.computeIfAbsent(
                            KeyGroupRangeAssignment.assignToKeyGroup(entry.key(), groups), group -> new ArrayList<>())
                    .add(entry);
        }
        return byGroup;
    }

    /** Adds to the list that is filed under the key and the number. Like the others, this sets Flink's current key. */
    public void add(K key, long number, List<KeyedEntry<K, V>> entries) throws Exception {
        for (List<KeyedEntry<K, V>> page : paged(entries)) {
            pages.add(key, number, page);
        }
    }

    void replace(K key, long number, List<KeyedEntry<K, V>> entries) throws Exception {
        pages.replace(key, number, paged(entries));
    }

    void clear(K key, long number) {
        pages.clear(key, number);
    }

    /** Removes a list, and returns what it held. */
    public List<KeyedEntry<K, V>> take(K key, long number) throws Exception {
        List<KeyedEntry<K, V>> entries = new ArrayList<>();
        pages.get(key, number).forEach(entries::addAll);
        if (!entries.isEmpty()) {
            pages.clear(key, number);
        }
        return entries;
    }

    private static <T> List<List<T>> paged(List<T> entries) {
        List<List<T>> paged = new ArrayList<>();
        for (int from = 0; from < entries.size(); from += PAGE) {
            paged.add(entries.subList(from, Math.min(entries.size(), from + PAGE)));
        }
        return paged;
    }
}
