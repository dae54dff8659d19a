package dev.joingen.support.profile;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The right rows of one key, and what a left row finds among them. */
final class Candidates<K, L, R> {
    /** How many rows on each side of a left row are tried for the nearest that passes the condition. */
    private static final int NEIGHBOURS = 64;

    private final List<SideRows.Entry<K, R>> rows;
    private final Reach reach;
    private final LongFunction<List<Reach.Stretch>> stretches;

    /** The rows are in time order. */
    Candidates(List<SideRows.Entry<K, L>> lefts, List<SideRows.Entry<K, R>> rows, Reach reach) {
        this.rows = rows;
        this.reach = reach;
        this.stretches =
                reach.ofKey().apply(Stream.concat(lefts.stream(), rows.stream()).mapToLong(SideRows.Entry::time));
    }

    List<Reach.Stretch> stretches(long time) {
        return stretches.apply(time);
    }

    List<SideRows.Entry<K, R>> within(Reach.Stretch stretch) {
        int end = SideRows.after(rows, stretch.to());
        int start = stretch.from() == Long.MIN_VALUE ? 0 : SideRows.after(rows, stretch.from() - 1);
        if (reach.newestOnly() && start < end) {
            start = rows.get(end - 1).deletion() ? end : end - 1;
        }
        return rows.subList(Math.min(start, end), end);
    }

    /** The row closest in time that passes the test. Among versions, it is the one that held at the time, if there was one. */
    Optional<SideRows.Entry<K, R>> nearest(long time, Predicate<SideRows.Entry<K, R>> passes) {
        int after = SideRows.after(rows, time);
        if (reach.newestOnly() && after > 0) {
            return Optional.of(rows.get(after - 1)).filter(passes);
        }
        return rows.subList(Math.max(0, after - NEIGHBOURS), Math.min(rows.size(), after + NEIGHBOURS)).stream()
                .filter(passes)
                .min(Comparator.comparingLong(row -> Math.abs(row.time() - time)));
    }
}
