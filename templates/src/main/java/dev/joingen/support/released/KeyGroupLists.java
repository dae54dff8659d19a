package dev.joingen.support.released;

import dev.joingen.support.state.KeyedEntry;
import dev.joingen.support.state.PackedLists;
import java.util.List;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.ListSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.util.function.ThrowingConsumer;

/** In state formats 1 and 2, lists in keyed state that each hold entries of many keys. A list is filed under one of them, and a number. */
final class KeyGroupLists<K, V> {
    private final PackedLists<K, List<KeyedEntry<K, V>>> pages;

    KeyGroupLists(AbstractStreamOperator<?> operator, String name, TypeSerializer<V> values) throws Exception {
        TypeSerializer<K> keys = operator.<K>getKeyedStateBackend().getKeySerializer();
        this.pages = new PackedLists<>(operator, name, new ListSerializer<>(KeyedEntry.serializer(keys, values)));
    }

    /** Removes a list, and returns what it held. */
    List<KeyedEntry<K, V>> take(K key, long number) throws Exception {
        List<KeyedEntry<K, V>> entries =
                pages.get(key, number).stream().flatMap(List::stream).toList();
        pages.clear(key, number);
        return entries;
    }

    /** Hands over every entry, and removes the lists. */
    void drain(ThrowingConsumer<KeyedEntry<K, V>, Exception> target) throws Exception {
        pages.drain((key, number, list) -> {
            for (List<KeyedEntry<K, V>> page : list) {
                for (KeyedEntry<K, V> entry : page) {
                    target.accept(entry);
                }
            }
        });
    }
}
