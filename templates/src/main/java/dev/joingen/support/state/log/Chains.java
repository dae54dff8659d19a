package dev.joingen.support.state.log;

import java.io.IOException;

/**
 * Finds a log's entries by their key and their bucket of time. A hash table has the newest entry of each chain, and that has the one before
 * it. Nothing is ever removed: a chain ends where the log now starts. Other keys and buckets may share a chain.
 */
final class Chains {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /** A smaller table is not worth shrinking. */
    private static final int BITS_OF_A_LARGE_TABLE = 20;

    private final Blocks blocks;
    private final Entries<?, ?> entries;
    private final long bucketWidth;
    private PagedBytes heads;
    private int bits;

    Chains(Blocks blocks, Entries<?, ?> entries, long bucketWidth) throws IOException {
        this.blocks = blocks;
        this.entries = entries;
        this.bucketWidth = bucketWidth;
        this.heads = new PagedBytes(blocks);
        rebuild(Integer.numberOfTrailingZeros(blocks.size() / Long.BYTES));
    }

    long bucketOf(long time) {
        return Math.floorDiv(time, bucketWidth);
    }

    long startOf(long bucket) {
        return bucket * bucketWidth;
    }

    /** An address below the log's start if the chain is empty. */
    long newest(int keyHash, long bucket) {
        return heads.getLong(slot(keyHash, bucket));
    }

    void add(long at) {
        long slot = slot(entries.keyHash(at), bucketOf(entries.time(at)));
        entries.link(at, heads.getLong(slot));
        heads.putLong(slot, at);
    }

    /** Keeps the table's size in step with the number of entries. */
    void fit(long count) throws IOException {
        if (count > 1L << bits || (bits > BITS_OF_A_LARGE_TABLE && count < 1L << (bits - 5))) {
            rebuild(Math.max(Math.min(bits, BITS_OF_A_LARGE_TABLE), Long.SIZE + 1 - Long.numberOfLeadingZeros(count)));
        }
    }

    private void rebuild(int newBits) throws IOException {
        heads.releaseBelow(Long.MAX_VALUE);
        heads = new PagedBytes(blocks);
        bits = newBits;
        long length = (long) Long.BYTES << bits;
        heads.extendTo(length);
        byte[] zeros = new byte[blocks.size()];
        for (long address = 0; address < length; address += zeros.length) {
            heads.put(address, zeros, zeros.length);
        }
        for (long at = entries.start(); at < entries.end(); at = entries.after(at)) {
            add(at);
        }
    }

    private long slot(int keyHash, long bucket) {
        long mixed = (keyHash * GOLDEN_RATIO + bucket) * GOLDEN_RATIO;
        long hash = (mixed ^ (mixed >>> 32)) * GOLDEN_RATIO;
        return (hash >>> (Long.SIZE - bits)) * Long.BYTES;
    }
}
