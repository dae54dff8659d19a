package dev.joingen.support.state.log;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.jspecify.annotations.Nullable;

/**
 * Finds a {@code TableLog}'s entries by their first bytes: the newest of each list, which leads to the older ones, and each one by its name. It goes
 * by bytes, as RocksDB does, since many composite keys share one {@code hashCode}.
 *
 * <p>A change to a list writes to none of its old entries, for the reason that {@link Marks} gives. So a removed entry stays in its list, unless it is
 * the newest, and a list ends where the log now starts.
 */
final class TableIndex {
    private static final Entries.Link OLDER = Entries.Link.FIRST;

    /** How many first bytes are the list's, and how many the list's and the name's. */
    private static final Entries.Link LENGTHS = Entries.Link.SECOND;

    /** So many removed entries in a row are cut out of a list even where that writes to the file. */
    private static final int LONG_GAP = 8;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /** So that no input can be made to fill a segment with one hash. No result depends on it. */
    private final long seed = ThreadLocalRandom.current().nextLong();

    private final Entries<?> entries;
    private final HashIndex lists;
    private final @Nullable HashIndex names;
    private final DataOutputSerializer firstBytes = new DataOutputSerializer(64);

    /** Of the current list. */
    private int listLength;

    private int listHash;
    private long newest;

    TableIndex(BlockPool blocks, Entries<?> entries, boolean byName) throws IOException {
        this.entries = entries;
        this.lists = new HashIndex(blocks);
        this.names = byName ? new HashIndex(blocks) : null;
    }

    private int hash(DataOutputSerializer written) {
        byte[] bytes = written.getSharedBuffer();
        int length = written.length();
        long hash = mix(seed + length);
        int done = 0;
        for (; done + Long.BYTES <= length; done += Long.BYTES) {
            hash = mix(hash ^ (long) WORDS.get(bytes, done));
        }
        long rest = 0;
        for (; done < length; done++) {
            rest = rest << Byte.SIZE | Byte.toUnsignedLong(bytes[done]);
        }
        return (int) (mix(mix(hash ^ rest)) >>> Integer.SIZE);
    }

    private static long mix(long bits) {
        return (bits * GOLDEN_RATIO) ^ Math.multiplyHigh(bits, GOLDEN_RATIO);
    }

    /** Makes the list with these bytes the current one. */
    void seek(DataOutputSerializer list) {
        listLength = list.length();
        listHash = hash(list);
        newest = lists.find(listHash, at -> entries.startsWith(at, list));
    }

    void seekListOf(long at) throws IOException {
        seek(firstBytes(at, (int) (entries.get(at, LENGTHS) >>> Integer.SIZE)));
    }

    int listLength() {
        return listLength;
    }

    /** Of the current list. */
    long newest() {
        return newest;
    }

    long find(DataOutputSerializer listAndName) {
        if (names == null) {
            throw new IllegalStateException("the table has no index of names");
        }
        return names.find(hash(listAndName), at -> entries.startsWith(at, listAndName));
    }

    /** The next entry in its list that is not removed, or {@link Entries#NONE}. */
    long older(long at) {
        long older = entries.get(at, OLDER);
        int gap = 0;
        for (; older >= entries.start() && entries.isMarked(older); gap++) {
            older = entries.get(older, OLDER);
        }
        if (gap >= LONG_GAP || (gap > 0 && entries.isOnHeap(at))) {
            entries.set(at, OLDER, older);
        }
        return older >= entries.start() ? older : Entries.NONE;
    }

    /** Adds an entry to the current list. Its name ends after so many bytes. */
    void add(long at, int namedLength) throws IOException {
        entries.set(at, LENGTHS, (long) listLength << Integer.SIZE | namedLength);
        entries.set(at, OLDER, newest);
        setNewest(at);
        if (names != null) {
            names.add(nameHash(at), at);
        }
    }

    /** The new entry takes the name of one in the current list, which must then be marked or dropped. */
    void replace(long old, long at) throws IOException {
        entries.set(at, LENGTHS, entries.get(old, LENGTHS));
        entries.set(at, OLDER, newest == old ? entries.get(old, OLDER) : newest);
        setNewest(at);
        if (names != null) {
            names.replace(nameHash(at), old, at);
        }
    }

    /** The entry is in the current list, and must then be marked. */
    void remove(long at) throws IOException {
        if (at == newest) {
            setNewest(older(at));
        }
        if (names != null) {
            names.remove(nameHash(at), at);
        }
    }

    private void setNewest(long at) throws IOException {
        if (newest == Entries.NONE) {
            lists.add(listHash, at);
        } else if (at == Entries.NONE) {
            lists.remove(listHash, newest);
        } else {
            lists.replace(listHash, newest, at);
        }
        newest = at;
    }

    /** Gives back its memory, after which it cannot be used. */
    void release() {
        lists.release();
        if (names != null) {
            names.release();
        }
    }

    private int nameHash(long at) throws IOException {
        return hash(firstBytes(at, (int) entries.get(at, LENGTHS)));
    }

    private DataOutputSerializer firstBytes(long at, int length) throws IOException {
        firstBytes.clear();
        entries.copyStartTo(at, length, firstBytes);
        return firstBytes;
    }
}
