package dev.joingen.support.state.log;

import dev.joingen.support.time.Timed;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.util.function.ThrowingConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Values by key, which stay until they are replaced or removed, or their TTL is over. They are in a {@link TableLog}, which this class
 * sweeps and compacts as it is written to.
 *
 * <p>A key and a bucket name a list of entries. A table with names finds each entry of a list by its name. Any other finds a list's
 * newest entry. Each entry has a stamp, by which it expires.
 */
public final class Table<K, N, V> implements Store {
    /** The sweep scans faster than entries are added, so that it finishes. */
    private static final int SWEPT_FOR_A_WRITE = 4;

    private static final int SWEPT_AT_A_CHECKPOINT = 200_000;
    private static final long NO_TTL = Long.MIN_VALUE;

    private final TableLog<K, N, V> log;
    private final boolean hasNames;
    private long expiredThrough = NO_TTL;

    /** How far the TTL sweep and {@link #removeIf} have scanned the log. */
    private long swept;

    private long tested;

    /** What was last looked up. A write mostly follows a read of the same entry, and then needs no second lookup. */
    private @Nullable K currentKey;

    private long currentBucket;
    private @Nullable N currentName;
    private long address;

    /** Opens the table, with the entries that the operator's keyed state has under this name. */
    public Table(
            AbstractStreamOperator<?> operator,
            String stateName,
            TypeSerializer<N> names,
            TypeSerializer<V> values,
            boolean hasNames,
            BlockPool blocks)
            throws Exception {
        this.log = new TableLog<>(operator, stateName, names, values, hasNames, blocks);
        this.hasNames = hasNames;
    }

    /** A table whose entries all have the name {@code ""}. */
    public static <K, V> Table<K, String, V> withoutNames(
            AbstractStreamOperator<?> operator, String stateName, TypeSerializer<V> values, BlockPool blocks)
            throws Exception {
        return new Table<>(operator, stateName, StringSerializer.INSTANCE, values, false, blocks);
    }

    /** From now on, the entries whose stamp is no greater than this one are gone. */
    public void expireThrough(long stamp) {
        expiredThrough = stamp;
        currentName = null;
    }

    public @Nullable TableEntry<K, N, V> get(K key, long bucket, N name) throws Exception {
        long at = find(key, bucket, name);
        return at == TableLog.NONE ? null : log.read(at);
    }

    /** Replaces the entry that {@link #get} would give. Returns whether there was none. */
    public boolean put(K key, long bucket, N name, long stamp, V value) throws Exception {
        long at = find(key, bucket, name);
        if (at == TableLog.NONE) {
            log.add(name, stamp, value);
        } else {
            log.replace(at, name, stamp, value);
        }
        tidy();
        return at == TableLog.NONE;
    }

    /** In a table without names, adds an entry beside those that the list has. */
    public void add(K key, long bucket, N name, long stamp, V value) throws Exception {
        seek(key, bucket);
        log.add(name, stamp, value);
        tidy();
    }

    /** Removes the entry that {@link #get} would give. Returns whether there was one. */
    public boolean remove(K key, long bucket, N name) throws Exception {
        long at = find(key, bucket, name);
        if (at != TableLog.NONE) {
            log.remove(at);
            tidy();
        }
        return at != TableLog.NONE;
    }

    /** Removes all entries of a list. */
    public void clear(K key, long bucket) throws Exception {
        seek(key, bucket);
        for (long at = log.first(); at != TableLog.NONE; at = log.next(at)) {
            log.remove(at);
        }
        tidy();
    }

    public boolean hasAny(K key, long bucket) throws Exception {
        if (log.isEmpty()) {
            return false;
        }
        seek(key, bucket);
        return newest() != TableLog.NONE;
    }

    /** A list's entries, in no particular order. */
    public List<TableEntry<K, N, V>> all(K key, long bucket) throws Exception {
        return some(key, bucket, Integer.MAX_VALUE);
    }

    /** So many of them at most. */
    public List<TableEntry<K, N, V>> some(K key, long bucket, int limit) throws Exception {
        List<TableEntry<K, N, V>> entries = new ArrayList<>(1);
        seek(key, bucket);
        for (long at = log.first(); at != TableLog.NONE && entries.size() < limit; at = log.next(at)) {
            if (!removeIfExpired(at)) {
                entries.add(log.read(at));
            }
        }
        return entries;
    }

    /** Adds a list's rows to those found. Their stamps stand for their order of arrival. The table must not change while they are in use. */
    public static <K, T extends Timed> void find(Table<K, ?, T> table, K key, long bucket, FoundRows<T> found)
            throws IOException {
        table.seek(key, bucket);
        for (long at = table.log.first(); at != TableLog.NONE; at = table.log.next(at)) {
            found.add(table.log.read(at).value(), table.log.stamp(at), at, table.log::valueAt);
        }
    }

    /** How many entries a list has, or the limit if it has more. Some may have expired. */
    public int count(K key, long bucket, int limit) throws IOException {
        seek(key, bucket);
        int count = 0;
        for (long at = log.first(); at != TableLog.NONE && count < limit; at = log.next(at)) {
            count++;
        }
        return count;
    }

    /** How many entries the table has. Some may have expired. */
    public long size() {
        return log.size();
    }

    /** Gives every entry to the consumer, which may read the table but not change it. */
    public void forEach(ThrowingConsumer<TableEntry<K, N, V>, Exception> each) throws Exception {
        log.forEach(each);
    }

    /**
     * Scans so many more entries, and removes those that pass the test. It is given only those whose stamp is no greater than the given one, and
     * must not use this table. Returns whether the scan has reached the end. The next call then starts over.
     */
    public boolean removeIf(long throughStamp, int count, TableEntry.Test<K, N, V> test) throws Exception {
        currentKey = null;
        tested = log.sweep(tested, throughStamp, count, test);
        return tested == TableLog.NONE;
    }

    /** Removes all entries. */
    public void clear() throws Exception {
        currentKey = null;
        log.clear();
    }

    /** Gives each entry of a list to the function, which returns its new value, or null to keep it. The function must not use this table. */
    public void update(K key, long bucket, Function<TableEntry<K, N, V>, @Nullable V> function) throws Exception {
        seek(key, bucket);
        for (long at = log.first(); at != TableLog.NONE; at = log.next(at)) {
            if (!removeIfExpired(at)) {
                TableEntry<K, N, V> entry = log.read(at);
                V value = function.apply(entry);
                if (value != null) {
                    log.replace(at, entry.name(), entry.stamp(), value);
                }
            }
        }
        tidy();
    }

    /** No entry has a greater one. */
    public long greatestStamp() {
        return log.greatestStamp();
    }

    @Override
    public void snapshot() throws Exception {
        // The first may only finish a scan that writes have begun.
        sweep(SWEPT_AT_A_CHECKPOINT / 2);
        sweep(SWEPT_AT_A_CHECKPOINT / 2);
        log.snapshot();
    }

    @SuppressWarnings("ReferenceEquality") // An equal key only costs another lookup.
    private void seek(K key, long bucket) throws IOException {
        if (key != currentKey || bucket != currentBucket) {
            log.seek(key, bucket);
            currentKey = key;
            currentBucket = bucket;
            currentName = null;
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private long find(K key, long bucket, N name) throws Exception {
        seek(key, bucket);
        if (name != currentName) {
            long at = hasNames ? log.find(name) : newest();
            address = at == TableLog.NONE || removeIfExpired(at) ? TableLog.NONE : at;
            currentName = name;
        }
        return address;
    }

    private long newest() throws Exception {
        long at = log.first();
        while (at != TableLog.NONE && removeIfExpired(at)) {
            at = log.first();
        }
        return at;
    }

    private boolean removeIfExpired(long at) throws Exception {
        boolean expired = expiredThrough != NO_TTL && log.stamp(at) <= expiredThrough;
        if (expired) {
            log.remove(at);
        }
        return expired;
    }

    private void tidy() throws Exception {
        sweep(SWEPT_FOR_A_WRITE);
        log.tidy();
    }

    private void sweep(int count) throws Exception {
        currentKey = null;
        if (expiredThrough != NO_TTL) {
            swept = log.sweep(swept, expiredThrough, count, null);
        }
    }
}
