package dev.joingen.support.state.log;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Finds a {@code TableLog}'s entries by their first bytes: the newest of each list, which leads to the others, and each one by its name. It goes
 * by bytes, as RocksDB does, since many composite keys share one {@code hashCode}.
 */
final class TableIndex {
    private static final Entries.Link OLDER = Entries.Link.FIRST;
    private static final Entries.Link NEWER = Entries.Link.SECOND;

    /** The list's hash, and then the name's. */
    static final Entries.Link HASHES = Entries.Link.THIRD;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /** So that no input can be made to fill a segment with one hash. No result depends on it. */
    private final long seed = ThreadLocalRandom.current().nextLong();

    private final Entries<?> entries;
    private final HashIndex newest;
    private final @Nullable HashIndex named;

    TableIndex(Blocks blocks, Entries<?> entries, boolean byName) throws IOException {
        this.entries = entries;
        this.newest = new HashIndex(blocks);
        this.named = byName ? new HashIndex(blocks) : null;
    }

    int hash(byte[] bytes, int length) {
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

    /** The bytes are a list's. */
    long newest(int listHash, byte[] bytes, int length) {
        return newest.find(listHash, at -> entries.startsWith(at, bytes, length));
    }

    /** The bytes are a list's and a name's. */
    long named(byte[] bytes, int length) {
        if (named == null) {
            throw new IllegalStateException("the table has no index of names");
        }
        return named.find(hash(bytes, length), at -> entries.startsWith(at, bytes, length));
    }

    long older(long at) {
        return entries.get(at, OLDER);
    }

    /** Puts the entry ahead of its list's newest, if there is one. The bytes are its list's and its name's. */
    void add(long at, long older, int listHash, byte[] bytes, int length) throws IOException {
        int nameHash = named == null ? 0 : hash(bytes, length);
        entries.set(at, HASHES, (long) listHash << Integer.SIZE | Integer.toUnsignedLong(nameHash));
        entries.set(at, OLDER, older);
        entries.set(at, NEWER, Entries.NONE);
        if (older == Entries.NONE) {
            newest.add(listHash, at);
        } else {
            newest.replace(listHash, older, at);
            entries.set(older, NEWER, at);
        }
        if (named != null) {
            named.add(nameHash, at);
        }
    }

    /** The new entry takes the old one's place in its list. */
    void replace(long old, long at) {
        long older = entries.get(old, OLDER);
        long newer = entries.get(old, NEWER);
        entries.set(at, HASHES, entries.get(old, HASHES));
        entries.set(at, OLDER, older);
        entries.set(at, NEWER, newer);
        if (older != Entries.NONE) {
            entries.set(older, NEWER, at);
        }
        if (newer != Entries.NONE) {
            entries.set(newer, OLDER, at);
        } else {
            newest.replace(listHash(old), old, at);
        }
        if (named != null) {
            named.replace(nameHash(old), old, at);
        }
    }

    /** The entry still leads to the one that was before it. */
    void remove(long at) {
        long older = entries.get(at, OLDER);
        long newer = entries.get(at, NEWER);
        if (older != Entries.NONE) {
            entries.set(older, NEWER, newer);
        }
        if (newer != Entries.NONE) {
            entries.set(newer, OLDER, older);
        } else if (older != Entries.NONE) {
            newest.replace(listHash(at), at, older);
        } else {
            newest.remove(listHash(at), at);
        }
        if (named != null) {
            named.remove(nameHash(at), at);
        }
    }

    /** Gives back its memory. It must be empty. */
    void shrink() throws IOException {
        newest.shrink();
        if (named != null) {
            named.shrink();
        }
    }

    private int listHash(long at) {
        return (int) (entries.get(at, HASHES) >>> Integer.SIZE);
    }

    private int nameHash(long at) {
        return (int) entries.get(at, HASHES);
    }
}
