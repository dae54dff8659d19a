package dev.joingen.support.state.log;

import java.io.IOException;

/**
 * A bit for each of a log's entries. They are kept apart from the entries, since the operating system writes a changed part of a mapped file back
 * whole: marks that were spread over a large log would have it write the log again and again.
 */
final class Marks {
    /** No entry is smaller, so no two share a bit. */
    private static final int BYTES_FOR_A_BIT = 32;

    private final PagedBytes words;

    Marks(BlockPool blocks) {
        this.words = blocks.newPagesForIndex();
    }

    /** For an entry that has just been appended. */
    void add(long at, boolean marked) throws IOException {
        words.extendTo(wordOf(at) + Long.BYTES);
        set(at, marked);
    }

    void set(long at, boolean marked) {
        long word = words.getLong(wordOf(at));
        words.putLong(wordOf(at), marked ? word | bitOf(at) : word & ~bitOf(at));
    }

    boolean get(long at) {
        return (words.getLong(wordOf(at)) & bitOf(at)) != 0;
    }

    void dropBelow(long at) {
        words.releaseBelow(wordOf(at));
    }

    private static long wordOf(long at) {
        return at / BYTES_FOR_A_BIT / Long.SIZE * Long.BYTES;
    }

    private static long bitOf(long at) {
        return 1L << (at / BYTES_FOR_A_BIT % Long.SIZE);
    }
}
