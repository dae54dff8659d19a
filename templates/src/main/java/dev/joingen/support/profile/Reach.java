package dev.joingen.support.profile;

import dev.joingen.support.time.Timing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Which times of the right side a bound lets a left row reach.
 *
 * @param timing says when a row is late; null if the bound needs no time
 * @param newestOnly whether only the last row in reach is a candidate
 */
public record Reach(@Nullable Timing timing, boolean newestOnly, OfKey ofKey) {
    /** The right times from one to the other, both included, and their window if they are one. */
    record Stretch(long from, long to, long windowStart, long windowEnd) {}

    /** Takes the times of one key's rows on both sides, and gives each left time's stretches. */
    interface OfKey extends Function<LongStream, LongFunction<List<Stretch>>> {}

    public static Reach always() {
        return new Reach(null, false, times -> time -> List.of(new Stretch(Long.MIN_VALUE, Long.MAX_VALUE, 0, 0)));
    }

    public static Reach interval(Duration from, Duration to) {
        return new Reach(
                Timing.instants(),
                false,
                times -> time -> List.of(new Stretch(time + from.toMillis(), time + to.toMillis(), 0, 0)));
    }

    public static Reach versions(@Nullable Duration maxAge) {
        return new Reach(
                Timing.versions(),
                true,
                times -> time ->
                        List.of(new Stretch(maxAge == null ? Long.MIN_VALUE : time - maxAge.toMillis(), time, 0, 0)));
    }

    public static Reach windows(Timing timing) {
        return new Reach(timing, false, times -> time -> {
            List<Stretch> windows = new ArrayList<>();
            timing.left().alone(time, (start, end, stamp) -> windows.add(new Stretch(start, end - 1, start, end)));
            return windows;
        });
    }

    public static Reach sessions(Duration gap) {
        return new Reach(Timing.sessions(gap), false, times -> {
            TreeMap<Long, Long> lastByFirst = new TreeMap<>();
            times.sorted().forEachOrdered(time -> {
                Map.Entry<Long, Long> open = lastByFirst.lastEntry();
                lastByFirst.put(open != null && time - open.getValue() <= gap.toMillis() ? open.getKey() : time, time);
            });
            return time -> {
                Map.Entry<Long, Long> session = Objects.requireNonNull(lastByFirst.floorEntry(time));
                return List.of(new Stretch(
                        session.getKey(), session.getValue(), session.getKey(), session.getValue() + gap.toMillis()));
            };
        });
    }
}
