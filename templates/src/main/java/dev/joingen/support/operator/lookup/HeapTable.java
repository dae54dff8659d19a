package dev.joingen.support.operator.lookup;

import dev.joingen.support.operator.JoinLogic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A lookup's table as objects. */
interface HeapTable<K, L, R> {
    /** A row that has been added. */
    interface Entry {
        void remove();
    }

    Entry add(K key, R row);

    /** At least the rows that match. The list may change with the table. */
    List<R> find(K key, L left);

    @SuppressWarnings("unchecked")
    static <K, L, R> HeapTable<K, L, R> of(JoinLogic<K, L, R, ?> logic) {
        return logic instanceof TableRanges<?, ?> ranges
                ? new RangeTree<>((TableRanges<L, R>) ranges)
                : new ByKey<>(new HashMap<>());
    }

    /** For a lookup that has keys, or whose condition is no range. */
    record ByKey<K, L, R>(Map<K, List<R>> rows) implements HeapTable<K, L, R> {
        @Override
        public Entry add(K key, R row) {
            List<R> ofKey = rows.computeIfAbsent(key, absent -> new ArrayList<>(1));
            ofKey.add(row);
            return () -> {
                ofKey.remove(row);
                if (ofKey.isEmpty()) {
                    rows.remove(key);
                }
            };
        }

        @Override
        public List<R> find(K key, L left) {
            return rows.getOrDefault(key, List.of());
        }
    }
}
