package dev.joingen.support.state;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Remembers which cells have been saved, so that a look for any other reads nothing from keyed state.
 *
 * <p>It is a Bloom filter that holds a bucket in each slot instead of a bit: the greatest that was saved there. Buckets
 * grow with time, so old entries stop answering for new cells without ever being removed. A wrong yes costs one read;
 * there is no wrong no.
 */
final class SavedCells {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private final int slots;
    private final long restoredThrough;
    private long greatest;
    private long @Nullable [] buckets;

    /** Every cell in a bucket up to {@code restoredThrough} counts as saved. */
    SavedCells(long bytes, long restoredThrough) {
        this.slots = (int) Long.highestOneBit(Math.max(64, Math.min(bytes / Long.BYTES, 1 << 24)));
        this.restoredThrough = restoredThrough;
        this.greatest = restoredThrough;
    }

    long greatestBucket() {
        return greatest;
    }

    void add(Cell.Address<?> cell) {
        if (buckets == null) {
            buckets = new long[slots];
            Arrays.fill(buckets, Long.MIN_VALUE);
        }
        long hash = hash(cell);
        buckets[first(hash)] = Math.max(buckets[first(hash)], cell.bucket());
        buckets[second(hash)] = Math.max(buckets[second(hash)], cell.bucket());
        greatest = Math.max(greatest, cell.bucket());
    }

    boolean mayContain(Cell.Address<?> cell) {
        if (cell.bucket() <= restoredThrough) {
            return true;
        }
        if (buckets == null || cell.bucket() > greatest) {
            return false;
        }
        long hash = hash(cell);
        return buckets[first(hash)] >= cell.bucket() && buckets[second(hash)] >= cell.bucket();
    }

    private static long hash(Cell.Address<?> cell) {
        long mixed = (cell.key().hashCode() * GOLDEN_RATIO + cell.bucket()) * GOLDEN_RATIO;
        return (mixed ^ (mixed >>> 32)) * GOLDEN_RATIO;
    }

    private int first(long hash) {
        return (int) (hash >>> 40) & (slots - 1);
    }

    private int second(long hash) {
        return (int) (hash >>> 16) & (slots - 1);
    }
}
