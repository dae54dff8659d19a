package dev.joingen.support.operator.aggregate;

import dev.joingen.support.state.log.Table;
import dev.joingen.support.state.log.TableEntry;
import org.jspecify.annotations.Nullable;

/**
 * Partials whose group has left the cache and keeps its values. To merge each at once would decode and rewrite all of those, so they wait until the
 * group is read anyway.
 */
final class DeferredPartials<K, A> {
    private final Table<K, String, Partial<A>> table;

    DeferredPartials(GroupOperator<K, A, ?, ?> operator) throws Exception {
        table = operator.checkpointed(Table.withoutNames(operator, "deferred", operator.partials(), operator.blocks()));
    }

    void add(K key, long bucket, Partial<A> partial) throws Exception {
        table.add(key, bucket, "", 0, partial);
    }

    /** Removes one of the bucket's partials, or gives null if it has none. */
    @Nullable
    Partial<A> take(K key, long bucket) throws Exception {
        TableEntry<K, String, Partial<A>> entry = table.size() == 0 ? null : table.get(key, bucket, "");
        if (entry == null) {
            return null;
        }
        table.remove(key, bucket, "");
        return entry.value();
    }
}
