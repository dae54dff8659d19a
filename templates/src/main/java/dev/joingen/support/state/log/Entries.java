package dev.joingen.support.state.log;

import dev.joingen.support.state.KeyedEntry;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/**
 * A log's rows in the order of their arrival, each known by its address. An entry is a header, and then the key and the row as keyed state
 * has them. Entries are only added at the end, and dropped from the start.
 */
final class Entries<K, T> {
    private static final int TIME = 0;
    private static final int KEY_HASH = 8;

    /** Twice the length of the key and the row, plus one if the row has matched. */
    private static final int LENGTH_AND_MARK = 12;

    private static final int LINKS = 16;
    private static final int SAVED_ID = 32;
    private static final int HEADER = 40;

    /** The address of no entry. */
    static final long NONE = 0;

    /** In the place of a {@link #savedId}. */
    static final long UNSAVED = 0;

    private final PagedBytes bytes;
    private final TypeSerializer<KeyedEntry<K, T>> serializer;
    private final DataOutputSerializer out = new DataOutputSerializer(256);
    private final DataInputDeserializer in = new DataInputDeserializer();
    private byte[] scratch = new byte[256];

    private long start = NONE + Long.BYTES;
    private long end = start;

    /** The two numbers in a header that belong to the index over the entries. A new entry has anything in them. */
    enum Link {
        FIRST(LINKS),
        SECOND(LINKS + Long.BYTES);

        private final int offset;

        Link(int offset) {
            this.offset = offset;
        }
    }

    Entries(Blocks blocks, TypeSerializer<KeyedEntry<K, T>> serializer) {
        this.bytes = new PagedBytes(blocks);
        this.serializer = serializer;
    }

    long start() {
        return start;
    }

    long end() {
        return end;
    }

    long after(long at) {
        return at + size(length(at));
    }

    private static long size(int length) {
        return HEADER + ((length + Long.BYTES - 1L) & -Long.BYTES);
    }

    private int length(long at) {
        return bytes.getInt(at + LENGTH_AND_MARK) >>> 1;
    }

    long append(K key, T row, long time, boolean matched) throws IOException {
        out.clear();
        serializer.serialize(new KeyedEntry<>(key, 0, Long.MAX_VALUE, row), out);
        return append(time, key.hashCode(), matched, out.getSharedBuffer(), out.length());
    }

    /** The copy is unsaved. */
    long appendCopyOf(long at) throws IOException {
        int length = read(at);
        return append(time(at), keyHash(at), hasMatched(at), scratch, length);
    }

    private long append(long time, int keyHash, boolean matched, byte[] content, int length) throws IOException {
        long at = end;
        end += size(length);
        bytes.extendTo(end);
        bytes.putLong(at + TIME, time);
        bytes.putInt(at + KEY_HASH, keyHash);
        bytes.putInt(at + LENGTH_AND_MARK, length << 1 | (matched ? 1 : 0));
        bytes.putLong(at + SAVED_ID, UNSAVED);
        bytes.put(at + HEADER, content, length);
        return at;
    }

    void dropBelow(long address) {
        start = address;
        bytes.releaseBelow(address);
    }

    KeyedEntry<K, T> decode(long at) throws IOException {
        int length = read(at);
        in.setBuffer(scratch, 0, length);
        return serializer.deserialize(in);
    }

    void copyTo(long at, DataOutputSerializer target) throws IOException {
        int length = read(at);
        target.write(scratch, 0, length);
    }

    /** Puts the key and the row into {@link #scratch}, and returns their length. */
    private int read(long at) {
        int length = length(at);
        if (length > scratch.length) {
            scratch = new byte[Math.max(length, 2 * scratch.length)];
        }
        bytes.get(at + HEADER, scratch, length);
        return length;
    }

    long time(long at) {
        return bytes.getLong(at + TIME);
    }

    int keyHash(long at) {
        return bytes.getInt(at + KEY_HASH);
    }

    boolean hasMatched(long at) {
        return (bytes.getInt(at + LENGTH_AND_MARK) & 1) != 0;
    }

    void markMatched(long at) {
        bytes.putInt(at + LENGTH_AND_MARK, bytes.getInt(at + LENGTH_AND_MARK) | 1);
    }

    long get(long at, Link link) {
        return bytes.getLong(at + link.offset);
    }

    void set(long at, Link link, long value) {
        bytes.putLong(at + link.offset, value);
    }

    /** What {@code SavedLog} knows the row by. */
    long savedId(long at) {
        return bytes.getLong(at + SAVED_ID);
    }

    void setSavedId(long at, long id) {
        bytes.putLong(at + SAVED_ID, id);
    }
}
