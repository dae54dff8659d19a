package dev.joingen.support.profile;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.LongStream;

/** How some measured numbers are spread. */
public final class Spread implements Serializable {
    private static final long serialVersionUID = 1L;

    private final long[] sorted;

    /** Both ends belong to it. */
    public record Range(long from, long to) {}

    public Spread(LongStream values) {
        sorted = values.sorted().toArray();
    }

    public int count() {
        return sorted.length;
    }

    public LongStream values() {
        return Arrays.stream(sorted);
    }

    /** The least value that this share of all do not exceed, or 0 if there are none. */
    public long quantile(double share) {
        return sorted.length == 0 ? 0 : sorted[countOf(share) - 1];
    }

    /** The shortest range that holds this share of the values, and the given range too. */
    public Range narrowest(double share, Range atLeast) {
        Range best = null;
        for (int first = 0, last = countOf(share) - 1; last < sorted.length; first++, last++) {
            Range range = new Range(Math.min(sorted[first], atLeast.from()), Math.max(sorted[last], atLeast.to()));
            if (best == null || range.to() - range.from() < best.to() - best.from()) {
                best = range;
            }
        }
        return best == null ? atLeast : best;
    }

    private int countOf(double share) {
        return Math.max(1, (int) Math.ceil(share * sorted.length));
    }
}
