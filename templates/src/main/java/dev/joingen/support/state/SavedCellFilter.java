package dev.joingen.support.state;

import java.util.Iterator;

/**
 * Remembers which cells have been saved, so that a look for any other reads nothing from keyed state. A false positive costs one read, and there are no false negatives.
 *
 * <p>It is two Bloom filters, of which the newer is being filled. Buckets grow with time, so the older one is dropped once its
 * buckets are past, and all of those then count as saved.
 */
final class SavedCellFilter {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
    private static final int CELLS_PER_WORD = 6;
    private static final int MOST_KEYS_LEARNED_PER_WORD = 4 * CELLS_PER_WORD;

    /** How far back from the newest bucket a join still looks. */
    private static final int LIVE_BUCKETS = 4;

    private final int words;
    private long allThrough;
    private Filter newer = new Filter(0);
    private Filter older = new Filter(0);

    /** Every cell in a bucket up to {@code restoredThrough} counts as saved. */
    SavedCellFilter(long bytes, long restoredThrough) {
        this.words = (int) Math.max(32, Math.min(bytes / 2 / Long.BYTES, 1 << 24));
        this.allThrough = restoredThrough;
    }

    /**
     * For state whose only bucket is 0, which never passes: takes all its keys, so that others no longer count as saved. If they are too many for
     * the filter to tell much apart, it stops reading them and every key still counts as saved.
     */
    void learnAll(Iterator<?> keys) {
        for (long room = (long) MOST_KEYS_LEARNED_PER_WORD * words; room > 0 && keys.hasNext(); room--) {
            add(keys.next(), 0);
        }
        if (!keys.hasNext()) {
            allThrough = Long.MIN_VALUE;
        }
    }

    long greatestBucket() {
        return Math.max(allThrough, Math.max(newer.greatest, older.greatest));
    }

    void add(Object key, long bucket) {
        if (newer.cells >= (long) CELLS_PER_WORD * newer.bits.length
                && (older.cells == 0 || older.greatest + LIVE_BUCKETS < bucket)) {
            allThrough = Math.max(allThrough, older.greatest);
            older = newer;
            newer = new Filter(words);
        }
        long hash = hash(key, bucket);
        if (!older.contains(hash, bucket)) {
            newer.add(hash, bucket);
        }
    }

    boolean mayContain(Object key, long bucket) {
        if (bucket <= allThrough || newer.bits.length == 0) {
            return bucket <= allThrough;
        }
        long hash = hash(key, bucket);
        return newer.contains(hash, bucket) || older.contains(hash, bucket);
    }

    private static long hash(Object key, long bucket) {
        long mixed = (key.hashCode() * GOLDEN_RATIO + bucket) * GOLDEN_RATIO;
        mixed = (mixed ^ (mixed >>> 32)) * GOLDEN_RATIO;
        return mixed ^ (mixed >>> 32);
    }

    /** A cell's four bits are in one word. */
    private static final class Filter {
        final long[] bits;
        long cells;
        long greatest = Long.MIN_VALUE;

        Filter(int words) {
            bits = new long[words];
        }

        void add(long hash, long bucket) {
            cells += contains(hash, bucket) ? 0 : 1;
            bits[word(hash)] |= mask(hash);
            greatest = Math.max(greatest, bucket);
        }

        boolean contains(long hash, long bucket) {
            return bucket <= greatest && (bits[word(hash)] & mask(hash)) == mask(hash);
        }

        private int word(long hash) {
            return (int) (((hash >>> 32) * bits.length) >>> 32);
        }

        private static long mask(long hash) {
            return (1L << hash) | (1L << (hash >>> 6)) | (1L << (hash >>> 12)) | (1L << (hash >>> 18));
        }
    }
}
