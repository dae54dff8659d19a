package dev.joingen.draft;

import static java.util.Objects.requireNonNull;

import dev.joingen.model.RoundLengths;
import dev.joingen.model.Words;
import dev.joingen.support.profile.Spread;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Guesses the bound for two sides that have a time. */
final class BoundGuess {
    /** With so many rows to a key, an interval would pair each left row with several. */
    private static final int RECURRING = 20;

    private static final double OWN_TIMES = 0.95;
    private static final double REACHED = 0.999;

    private BoundGuess() {}

    /** A line of the spec, with its comment. */
    static String of(Side left, Side right, KeyGuess key) {
        Map<Object, List<Long>> lefts = left.timesBy(key.left());
        Map<Object, List<Long>> rights = right.timesBy(key.right());
        long rows = rights.values().stream().mapToLong(List::size).sum();
        long versions = rights.values().stream()
                .mapToLong(times -> times.stream().distinct().count())
                .sum();
        if (rows > 0 && rows >= (long) RECURRING * rights.size() && versions >= OWN_TIMES * rows) {
            return "temporal: {}  # guess: each key of " + right.name()
                    + " has many rows, each at a time of its own, so they are its versions";
        }
        Spread after = new Spread(rights.entrySet().stream()
                .filter(ofKey -> lefts.containsKey(ofKey.getKey()))
                .flatMapToLong(ofKey -> ofKey.getValue().stream()
                        .mapToLong(time -> time - nearest(requireNonNull(lefts.get(ofKey.getKey())), time))));
        if (after.count() == 0) {
            return "interval: {from: 0s, to: 1h}  # guess: the sample has no pair to go by";
        }
        Spread.Range range = after.narrowest(REACHED, new Spread.Range(0, 0));
        return "interval: {from: %s, to: %s}  # guess: the sample's pairs are this far apart; mvn joingen:profile checks it"
                .formatted(
                        Words.length(RoundLengths.outward(range.from())),
                        Words.length(RoundLengths.outward(range.to())));
    }

    private static long nearest(List<Long> sorted, long time) {
        int found = Collections.binarySearch(sorted, time);
        int next = found >= 0 ? found : -found - 1;
        long before = sorted.get(Math.max(0, next - 1));
        long after = sorted.get(Math.min(sorted.size() - 1, next));
        return Math.abs(time - before) <= Math.abs(time - after) ? before : after;
    }
}
