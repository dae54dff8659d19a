package dev.joingen.support.state.log;

import dev.joingen.support.row.Footprint;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.util.function.BiConsumerWithException;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Table} with one value for each key and bucket, behind a bounded cache of decoded values. A changed value is written when it is
 * evicted, or at a checkpoint. So one that comes and goes between two checkpoints is never serialized.
 */
public final class CachedTable<K, V> implements Store {
    /** The heap that an entry of the cache takes, with a small key and without its value. */
    private static final int ENTRY_BYTES = 140;

    private final Table<K, String, V> table;
    private final ToLongFunction<V> footprint;
    private final long budget;

    /** From the least recently used on. */
    private final Map<Place<K>, Cached<V>> cache = new LinkedHashMap<>(16, 0.75f, true);

    private long bytes;
    private long onlyInCache;

    private record Place<K>(K key, long bucket) {
        /** With a record's own, a key's neighbouring buckets would collide with other keys. */
        @Override
        public int hashCode() {
            return key.hashCode() + Long.hashCode(bucket * 0x9E3779B97F4A7C15L);
        }
    }

    private static final class Cached<V> {
        V value;
        long stamp;
        long bytes;
        boolean isChanged;
        boolean isInTable;

        Cached(V value, long stamp, boolean isInTable) {
            this.value = value;
            this.stamp = stamp;
            this.isInTable = isInTable;
        }
    }

    /** Opens the table, with the entries that the operator's keyed state has under this name. The budget is the cache's, in bytes of heap. */
    public CachedTable(
            AbstractStreamOperator<?> operator,
            String stateName,
            TypeSerializer<V> values,
            ToLongFunction<V> footprint,
            long budget,
            BlockPool blocks)
            throws Exception {
        this.table = Table.withoutNames(operator, stateName, values, blocks);
        this.footprint = footprint;
        this.budget = budget;
        blocks.reportAlso(() -> bytes);
    }

    /** A caller that changes the value must {@link #put} it afterwards. */
    public @Nullable V get(K key, long bucket) throws Exception {
        Place<K> place = new Place<>(key, bucket);
        Cached<V> cached = cache.get(place);
        if (cached != null) {
            return cached.value;
        }
        TableEntry<K, String, V> entry = table.size() == 0 ? null : table.get(key, bucket, "");
        if (entry == null) {
            return null;
        }
        cached = new Cached<>(entry.value(), entry.stamp(), true);
        cache.put(place, cached);
        weigh(key, cached);
        return entry.value();
    }

    /** Whether it has a value that {@link #get} would have to decode. */
    public boolean hasEvicted(K key, long bucket) throws Exception {
        return !cache.containsKey(new Place<>(key, bucket)) && table.hasAny(key, bucket);
    }

    public void put(K key, long bucket, V value) throws Exception {
        put(key, bucket, 0, value);
    }

    /** The caller may go on changing the value until the next {@link #trim}. The stamp is for {@link #expire}. */
    public void put(K key, long bucket, long stamp, V value) throws Exception {
        Place<K> place = new Place<>(key, bucket);
        Cached<V> cached = cache.get(place);
        if (cached == null) {
            cached = new Cached<>(value, stamp, table.hasAny(key, bucket));
            cache.put(place, cached);
            onlyInCache += cached.isInTable ? 0 : 1;
        }
        cached.value = value;
        cached.stamp = stamp;
        cached.isChanged = true;
        weigh(key, cached);
    }

    private void weigh(K key, Cached<V> cached) {
        bytes -= cached.bytes;
        cached.bytes = ENTRY_BYTES + Footprint.ofKey(key) + footprint.applyAsLong(cached.value);
        bytes += cached.bytes;
    }

    public void remove(K key, long bucket) throws Exception {
        Cached<V> cached = cache.remove(new Place<>(key, bucket));
        if (cached != null) {
            bytes -= cached.bytes;
            onlyInCache -= cached.isInTable ? 0 : 1;
        }
        if (cached == null || cached.isInTable) {
            table.remove(key, bucket, "");
        }
    }

    /** Evicts values until the rest fit the budget. */
    public void trim() throws Exception {
        while (bytes > budget) {
            evictOldest();
        }
    }

    private void evictOldest() throws Exception {
        Iterator<Map.Entry<Place<K>, Cached<V>>> entries = cache.entrySet().iterator();
        Map.Entry<Place<K>, Cached<V>> oldest = entries.next();
        write(oldest.getKey(), oldest.getValue());
        bytes -= oldest.getValue().bytes;
        entries.remove();
    }

    private void write(Place<K> place, Cached<V> cached) throws Exception {
        if (cached.isChanged) {
            table.put(place.key(), place.bucket(), "", cached.stamp, cached.value);
            onlyInCache -= cached.isInTable ? 0 : 1;
            cached.isChanged = false;
            cached.isInTable = true;
        }
    }

    /**
     * Scans so many more entries, and removes those whose stamp is no greater than the given one. The listener gets each of them, and must not use
     * this table. Stamps must not decrease from one {@link #put} to the next.
     */
    public void expire(long throughStamp, int count, BiConsumerWithException<K, V, Exception> listener)
            throws Exception {
        while (!cache.isEmpty() && cache.values().iterator().next().stamp <= throughStamp) {
            evictOldest();
        }
        table.removeIf(throughStamp, count, entry -> {
            // The cache may have a newer value.
            boolean expires = !cache.containsKey(new Place<>(entry.key(), entry.bucket()));
            if (expires) {
                listener.accept(entry.key(), entry.value());
            }
            return expires;
        });
    }

    public long size() {
        return table.size() + onlyInCache;
    }

    @Override
    public void snapshot() throws Exception {
        for (Map.Entry<Place<K>, Cached<V>> entry : cache.entrySet()) {
            write(entry.getKey(), entry.getValue());
        }
        table.snapshot();
    }
}
