package dev.joingen.support.state.log;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.util.function.ThrowingConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Lists of values by key and bucket, which stay until they are removed. They are appended to {@link Entries} and read only from there. A change
 * appends the new value and marks the old one, so a checkpoint writes only what has changed. When a third of the log is waste, what is left of its
 * oldest pages is moved to the end.
 *
 * <p>Like Flink's state it has a current key, which {@link #seek} sets. Entries are known by addresses, which hold until {@link #tidy}. A list is
 * in no particular order.
 */
final class TableLog<K, N, V> {
    /** The address of no entry. */
    static final long NONE = Entries.NONE;

    /** Compaction may move this many bytes for each that is appended. That keeps the log's size, and spreads the work. */
    private static final int MOVED_FOR_EACH_APPENDED = 4;

    private static final long MOVED_AT_A_CHECKPOINT = 16 << 20;

    /** Passing over a removed entry takes about this part of the time that moving it would. */
    private static final int SKIPPING_IS_CHEAPER_BY = 8;

    /** So many generations count as a full one's worth of waste. That merges the small ones of a table that seldom changes. */
    private static final int GENERATIONS_THAT_WASTE_ONE = 256;

    private final TableEntry.Serializer<K, N, V> serializer;
    private final Entries<TableEntry<K, N, V>> entries;
    private final SavedLog<K, TableEntry<K, N, V>> saved;
    private final BlockPool blocks;
    private final boolean byName;
    private TableIndex index;

    /** The current list's bytes, and after them those of the entry at hand. */
    private final DataOutputSerializer bytes = new DataOutputSerializer(256);

    private @Nullable K key;
    private long bucket;

    private long liveBytes;
    private long movableBytes;
    private long greatestStamp;
    private long size;

    /**
     * Opens the log, with the entries that the operator's keyed state has under this name.
     *
     * @param byName whether {@link #find} is to work, which costs a second index
     */
    TableLog(
            AbstractStreamOperator<?> operator,
            String name,
            TypeSerializer<N> names,
            TypeSerializer<V> values,
            boolean byName,
            BlockPool blocks)
            throws Exception {
        this.serializer =
                new TableEntry.Serializer<>(operator.<K>getKeyedStateBackend().getKeySerializer(), names, values);
        this.entries = new Entries<>(blocks, serializer);
        this.saved =
                new SavedLog<>(operator, name, serializer, TableEntry::key, entries, SavedLog.Mark.REMOVED, blocks);
        this.blocks = blocks;
        this.byName = byName;
        this.index = new TableIndex(blocks, entries, byName);
        saved.restore((entry, removed, expiredThrough) -> restore(entry, removed), () -> {});
    }

    /** A removed entry is appended too, so that the waste in its page is counted. */
    private long restore(TableEntry<K, N, V> entry, boolean removed) throws IOException {
        if (removed) {
            return entries.append(entry, entry.key().hashCode(), entry.stamp(), true);
        }
        seek(entry.key(), entry.bucket());
        return append(entry.name(), entry.stamp(), entry.value());
    }

    boolean isEmpty() {
        return liveBytes == 0;
    }

    long size() {
        return size;
    }

    /** No entry has a greater one. */
    long greatestStamp() {
        return greatestStamp;
    }

    /** Makes a list the current one, and returns its {@link #first} entry. */
    long seek(K wanted, long wantedBucket) throws IOException {
        key = wanted;
        bucket = wantedBucket;
        bytes.clear();
        serializer.writeList(wanted, wantedBucket, bytes);
        index.seek(bytes);
        return first();
    }

    /** {@link #NONE} if the current list is empty. */
    long first() {
        return index.newest();
    }

    /** {@link #NONE} at the list's end. The given entry may just have been replaced or removed. */
    long next(long at) {
        return index.older(at);
    }

    /** The current list's entry of this name, or {@link #NONE}. */
    long find(N name) throws IOException {
        if (first() == NONE) {
            return NONE;
        }
        writeName(name);
        return index.find(bytes);
    }

    long stamp(long at) {
        return entries.time(at);
    }

    /** The entry must be in the current list. So must those that are replaced or removed. */
    TableEntry<K, N, V> read(long at) throws IOException {
        return serializer.readAfterList(requireNonNull(key), bucket, entries.contentAfter(at, index.listLength()));
    }

    /** Adds an entry to the current list. A table that finds by name must not have the name there yet. */
    void add(N name, long stamp, V value) throws Exception {
        append(name, stamp, value);
        saveIfBehind();
    }

    private long append(N name, long stamp, V value) throws IOException {
        writeName(name);
        int namedLength = bytes.length();
        writeRest(stamp, value);
        long at = appendBytes(stamp);
        index.add(at, namedLength);
        size++;
        return at;
    }

    /** The name must be the entry's. */
    void replace(long old, N name, long stamp, V value) throws Exception {
        writeName(name);
        writeRest(stamp, value);
        if (!entries.overwrite(old, stamp, bytes.getSharedBuffer(), bytes.length())) {
            index.replace(old, appendBytes(stamp));
            markRemoved(old);
        }
    }

    void remove(long at) throws Exception {
        index.remove(at);
        size--;
        markRemoved(at);
    }

    private void writeName(N name) throws IOException {
        bytes.setPosition(index.listLength());
        serializer.writeName(name, bytes);
    }

    private void writeRest(long stamp, V value) throws IOException {
        serializer.writeRest(stamp, value, bytes);
        greatestStamp = Math.max(greatestStamp, stamp);
    }

    private long appendBytes(long stamp) throws IOException {
        long at = entries.append(stamp, requireNonNull(key).hashCode(), false, bytes.getSharedBuffer(), bytes.length());
        liveBytes += entries.end() - at;
        movableBytes = Math.min(saved.allowedLag(), movableBytes + MOVED_FOR_EACH_APPENDED * (entries.end() - at));
        return at;
    }

    private void markRemoved(long at) throws Exception {
        liveBytes -= entries.after(at) - at;
        entries.mark(at);
        saved.noteMark(at);
        saveIfBehind();
    }

    /**
     * Scans so many entries of any list, and removes those whose stamp is no greater than the given one, if they pass the test. Returns where to go
     * on, or {@link #NONE} at the log's end. No list is current afterwards.
     */
    long sweep(long from, long throughStamp, int count, TableEntry.@Nullable Test<K, N, V> test) throws Exception {
        key = null;
        long at = Math.max(from, entries.start());
        for (int i = 0; i < count && at < entries.end(); i++, at = entries.after(at)) {
            if (entries.time(at) <= throughStamp
                    && !entries.isMarked(at)
                    && (test == null || test.passes(entries.decode(at)))) {
                index.seekListOf(at);
                remove(at);
            }
        }
        return at == entries.end() ? NONE : at;
    }

    void forEach(ThrowingConsumer<TableEntry<K, N, V>, Exception> each) throws Exception {
        for (long at = entries.start(); at < entries.end(); at = entries.after(at)) {
            if (!entries.isMarked(at)) {
                each.accept(entries.decode(at));
            }
        }
    }

    /** The entry may be of any list. */
    V valueAt(long at) throws IOException {
        return entries.decode(at).value();
    }

    /** Removes all entries, from keyed state too. */
    void clear() throws Exception {
        key = null;
        size = 0;
        liveBytes = 0;
        dropBelow(entries.end());
        index.release();
        index = new TableIndex(blocks, entries, byName);
    }

    /** Compacts a part of the log, if much of it is waste. Call it between changes: no list is current afterwards. */
    void tidy() throws Exception {
        key = null;
        // A little more waste is allowed here than at a checkpoint, so that a small table is not moved all the time.
        while (movableBytes > 0 && excessWaste() > saved.allowedLag() / 4) {
            movableBytes -= dropOldest();
        }
        saveIfBehind();
    }

    /** By how many bytes the waste is more than half of the rest. */
    private long excessWaste() {
        long ofGenerations = Math.max(0, saved.generations() - 1) * saved.allowedLag() / GENERATIONS_THAT_WASTE_ONE;
        return entries.end() - entries.start() - liveBytes + ofGenerations - liveBytes / 2;
    }

    /** A restore must not find an entry in both places, so all that were saved together are moved together. Returns the work, in bytes moved. */
    private long dropOldest() throws Exception {
        long start = entries.start();
        long end = entries.end();
        long until = saved.endOfOldestPagesOr(end);
        for (long at = start; at < until; at = entries.after(at)) {
            if (!entries.isMarked(at)) {
                index.seekListOf(at);
                index.replace(at, entries.appendCopyOf(at));
            }
        }
        dropBelow(until);
        return entries.end() - end + (until - start) / SKIPPING_IS_CHEAPER_BY;
    }

    private void dropBelow(long address) throws Exception {
        entries.dropBelow(address);
        saved.dropBelow(address);
    }

    /** Completes keyed state, for a checkpoint. No list is current afterwards. */
    void snapshot() throws Exception {
        key = null;
        if (isEmpty()) {
            clear();
        }
        for (long moved = 0; moved < MOVED_AT_A_CHECKPOINT && excessWaste() > 0; ) {
            moved += dropOldest();
        }
        save();
        saved.writeExpiry(Long.MIN_VALUE);
    }

    private void saveIfBehind() throws Exception {
        if (saved.isBehind()) {
            save();
        }
    }

    /** After entries have been moved, there can be more than one generation's worth. */
    private void save() throws Exception {
        for (long at = saved.end(); entries.end() - saved.end() > 2 * saved.allowedLag(); ) {
            at = entries.after(at);
            if (at - saved.end() >= saved.allowedLag()) {
                saved.writePages(at, Long.MIN_VALUE);
            }
        }
        saved.writePages(entries.end(), Long.MIN_VALUE);
    }
}
