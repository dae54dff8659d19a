package dev.joingen.support.state.log;

import java.io.IOException;
import java.util.Arrays;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputSerializer;

/**
 * A log's rows in the order of their arrival, each known by its address. An entry is a header, and then its content as keyed state
 * has it. Entries are only added at the end, and dropped from the start.
 */
final class Entries<E> {
    private static final int TIME = 0;
    private static final int KEY_HASH = 8;
    private static final int LENGTH = 12;
    private static final int SAVED_ID = 16;
    private static final int LINKS = 24;
    private static final int HEADER_BYTES = LINKS + 2 * Long.BYTES;

    /** The address of no entry. */
    static final long NONE = 0;

    /** In the place of a {@link #savedId}. */
    static final long UNSAVED = 0;

    private final PagedBytes bytes;
    private final Marks marks;
    private final TypeSerializer<E> serializer;
    private final DataOutputSerializer out = new DataOutputSerializer(256);
    private final DataInputDeserializer in = new DataInputDeserializer();
    private byte[] scratch = new byte[256];

    private long start = NONE + Long.BYTES;
    private long end = start;

    /** The numbers in a header that belong to the index over the entries. A new entry has anything in them. */
    enum Link {
        FIRST(LINKS),
        SECOND(LINKS + Long.BYTES);

        private final int offset;

        Link(int offset) {
            this.offset = offset;
        }
    }

    Entries(BlockPool blocks, TypeSerializer<E> serializer) {
        this.marks = new Marks(blocks);
        this.bytes = blocks.newPagesForRows();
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
        return HEADER_BYTES + ((length + Long.BYTES - 1L) & -Long.BYTES);
    }

    private int length(long at) {
        return bytes.getInt(at + LENGTH);
    }

    long append(E content, int keyHash, long time, boolean marked) throws IOException {
        out.clear();
        serializer.serialize(content, out);
        return append(time, keyHash, marked, out.getSharedBuffer(), out.length());
    }

    /** The copy is unsaved. */
    long appendCopyOf(long at) throws IOException {
        int length = read(at);
        return append(time(at), keyHash(at), isMarked(at), scratch, length);
    }

    long append(long time, int keyHash, boolean marked, byte[] content, int length) throws IOException {
        long at = end;
        end += size(length);
        bytes.extendTo(end);
        bytes.putLong(at + TIME, time);
        bytes.putInt(at + KEY_HASH, keyHash);
        bytes.putInt(at + LENGTH, length);
        marks.add(at, marked);
        bytes.putLong(at + SAVED_ID, UNSAVED);
        bytes.put(at + HEADER_BYTES, content, length);
        return at;
    }

    /** Replaces the content of an entry that is neither saved nor marked, if the new one takes the same room. Returns whether it has. */
    boolean overwrite(long at, long time, byte[] content, int length) {
        if (savedId(at) != UNSAVED || size(length) != size(length(at))) {
            return false;
        }
        bytes.putLong(at + TIME, time);
        bytes.putInt(at + LENGTH, length);
        bytes.put(at + HEADER_BYTES, content, length);
        return true;
    }

    void dropBelow(long address) {
        start = address;
        bytes.releaseBelow(address);
        marks.dropBelow(address);
    }

    E decode(long at) throws IOException {
        return serializer.deserialize(contentAfter(at, 0));
    }

    /** The content without its first bytes. It is valid until the next read. */
    DataInputView contentAfter(long at, int skipped) {
        int length = read(at);
        in.setBuffer(scratch, skipped, length - skipped);
        return in;
    }

    boolean startsWith(long at, DataOutputSerializer prefix) {
        int length = prefix.length();
        if (length(at) < length) {
            return false;
        }
        read(at, length);
        return Arrays.equals(scratch, 0, length, prefix.getSharedBuffer(), 0, length);
    }

    void copyTo(long at, DataOutputSerializer target) throws IOException {
        copyStartTo(at, length(at), target);
    }

    void copyStartTo(long at, int length, DataOutputSerializer target) throws IOException {
        read(at, length);
        target.write(scratch, 0, length);
    }

    /** Puts the content into {@link #scratch}, and returns its length. */
    private int read(long at) {
        return read(at, length(at));
    }

    private int read(long at, int length) {
        if (length > scratch.length) {
            scratch = new byte[Math.max(length, 2 * scratch.length)];
        }
        bytes.get(at + HEADER_BYTES, scratch, length);
        return length;
    }

    long time(long at) {
        return bytes.getLong(at + TIME);
    }

    int keyHash(long at) {
        return bytes.getInt(at + KEY_HASH);
    }

    boolean isOnHeap(long at) {
        return bytes.isOnHeap(at);
    }

    /** In a row log, a mark says that the row has matched. In a table log, it says that the entry is removed. */
    boolean isMarked(long at) {
        return marks.get(at);
    }

    void mark(long at) {
        marks.set(at, true);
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
