package dev.joingen.support.time;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/**
 * Windows that are fixed in time. A window is named by its end.
 *
 * <p>Time is also cut into buckets, by which rows are indexed. A window lies in the bucket where it starts, and at most in the next.
 */
public sealed interface Windows extends Timing {
    static Windows tumbling(Duration size, Duration offset) {
        return sliding(size, size, offset);
    }

    /** For rows that have the last millisecond of the window that they came out of: each millisecond is a window. */
    static Windows ofLastMilliseconds() {
        return tumbling(Duration.ofMillis(1), Duration.ZERO);
    }

    static Windows sliding(Duration size, Duration slide, Duration offset) {
        long step = slide.toMillis();
        return new Sliding(size.toMillis(), step, offset.toMillis(), -Math.floorDiv(-size.toMillis(), step) * step);
    }

    static Windows cumulative(Duration size, Duration step, Duration offset) {
        return new Cumulative(size.toMillis(), step.toMillis(), offset.toMillis());
    }

    /** The same windows on the zone's clocks, so that one is longer or shorter when those change. */
    default Windows in(ZoneId zone) {
        return new Zoned(this, zone.getRules());
    }

    /** How long a window is at most, unless the clocks change in it. */
    long size();

    /** The end of the earliest window that holds the time. Given one window's end, that is the next one's. */
    long end(long time);

    long start(long end);

    long bucket(long time);

    /** The latest start or end of a window that is not after the time. */
    long lastBoundary(long time);

    /** The end of the first window that starts in the bucket. */
    long firstEnd(long bucket);

    /** Whether all windows of a bucket share their start, so that each has the rows of the one before. */
    default boolean areCumulative() {
        return false;
    }

    /** Whether a window can reach into the next bucket. */
    default boolean spanBuckets() {
        return false;
    }

    @Override
    default long firstDue(long time) {
        return end(time) - 1;
    }

    @Override
    default long start(long end, long flinksStart) {
        return start(end);
    }

    @Override
    default void alone(long time, Visit visit) {
        for (long end = end(time); start(end) <= time; end = end(end)) {
            visit.window(start(end), end, end - 1);
        }
    }

    /** Tumbling windows are those that slide by their size. A bucket is {@code width} long. */
    record Sliding(long size, long slide, long offset, long width) implements Windows {
        @Override
        public long end(long time) {
            return time - Math.floorMod(time - offset - size, slide) + slide;
        }

        @Override
        public long start(long end) {
            return end - size;
        }

        @Override
        public long lastBoundary(long time) {
            return Math.max(end(time) - slide, time - Math.floorMod(time - offset, slide));
        }

        @Override
        public long bucket(long time) {
            return Math.floorDiv(time - offset, width);
        }

        @Override
        public long firstEnd(long bucket) {
            return bucket * width + offset + size;
        }

        @Override
        public boolean spanBuckets() {
            return slide != size;
        }
    }

    /** Windows that share a start and grow by the step. */
    record Cumulative(long size, long step, long offset) implements Windows {
        @Override
        public long end(long time) {
            return time - Math.floorMod(time - offset, step) + step;
        }

        @Override
        public long start(long end) {
            return bucket(end - 1) * size + offset;
        }

        @Override
        public long lastBoundary(long time) {
            return end(time) - step;
        }

        @Override
        public long bucket(long time) {
            return Math.floorDiv(time - offset, size);
        }

        @Override
        public long firstEnd(long bucket) {
            return bucket * size + offset + step;
        }

        @Override
        public boolean areCumulative() {
            return true;
        }
    }

    /**
     * Windows on a zone's clocks. Clocks that are put back count as standing still until they have caught up. Where they are put forward, and so
     * several windows end at one instant, the first of those stands for all.
     */
    record Zoned(Windows local, ZoneRules rules) implements Windows {
        @Override
        public long size() {
            return local.size();
        }

        @Override
        public long end(long time) {
            return instant(local.end(clock(time)));
        }

        @Override
        public long start(long end) {
            return instant(local.start(local.end(clock(end - 1))));
        }

        @Override
        public long lastBoundary(long time) {
            return instant(local.lastBoundary(clock(time)));
        }

        @Override
        public long bucket(long time) {
            return local.bucket(clock(time));
        }

        @Override
        public long firstEnd(long bucket) {
            long localEnd = local.firstEnd(bucket);
            long first = instant(local.start(localEnd));
            // Windows that would start in a skipped hour start when it is over.
            long end = clock(first) - clock(first - 1) > 1 ? end(first) : instant(localEnd);
            while (start(end) < first) {
                end = end(end);
            }
            return end;
        }

        @Override
        public boolean spanBuckets() {
            return local.spanBuckets();
        }

        @Override
        public boolean areCumulative() {
            return local.areCumulative();
        }

        /** The latest time that the clocks have shown by then, in milliseconds as if they were in UTC. */
        private long clock(long time) {
            ZoneOffsetTransition last =
                    rules.previousTransition(Instant.ofEpochMilli(time).plusNanos(1));
            long shown = time + rules.getOffset(Instant.ofEpochMilli(time)).getTotalSeconds() * 1_000L;
            return last == null
                    ? shown
                    : Math.max(
                            shown,
                            last.getDateTimeBefore().toInstant(ZoneOffset.UTC).toEpochMilli() - 1);
        }

        /** The first instant at which the clocks show this time or a later one. */
        private long instant(long clock) {
            LocalDateTime shown = LocalDateTime.ofInstant(Instant.ofEpochMilli(clock), ZoneOffset.UTC);
            ZoneOffsetTransition change = rules.getTransition(shown);
            return (change != null && change.isGap() ? change.getInstant() : shown.toInstant(rules.getOffset(shown)))
                    .toEpochMilli();
        }
    }
}
