package dev.joingen.support.time;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;

/**
 * Windows that are fixed in time. A window is named by its end.
 *
 * <p>Time is also cut into buckets, in which rows are stored once however many windows they are in. A window lies in
 * the bucket where it starts, and at most in the next.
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

    /** Days that begin at the given time after midnight, on the zone's clocks. */
    static Windows localDays(ZoneId zone, Duration offset) {
        return new LocalDays(zone, offset.toMillis());
    }

    /** The end of the earliest window that holds the time. Given one window's end, that is the next one's. */
    long end(long time);

    long start(long end);

    long bucket(long time);

    /** The latest start or end of a window that is not after the time. */
    long lastBoundary(long time);

    /** The end of the first window that starts in the bucket. */
    long firstEnd(long bucket);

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
    }

    /** A bucket is a local date, as its epoch day. */
    record LocalDays(ZoneId zone, long offset) implements Windows {
        @Override
        public long end(long time) {
            return firstEnd(bucket(time));
        }

        @Override
        public long start(long end) {
            return startOf(bucket(end - 1));
        }

        @Override
        public long lastBoundary(long time) {
            return startOf(bucket(time));
        }

        @Override
        public long bucket(long time) {
            long day = LocalDateTime.ofInstant(Instant.ofEpochMilli(time), zone)
                    .minus(offset, ChronoUnit.MILLIS)
                    .toLocalDate()
                    .toEpochDay();
            // A clock that is put back across the start of a day shows the old date once more.
            return time >= startOf(day + 1) ? day + 1 : day;
        }

        @Override
        public long firstEnd(long bucket) {
            return startOf(bucket + 1);
        }

        /** The first instant at which the zone's clocks show the day's starting time or a later one. */
        private long startOf(long day) {
            LocalDateTime start = LocalDate.ofEpochDay(day).atStartOfDay().plus(offset, ChronoUnit.MILLIS);
            ZoneOffsetTransition change = zone.getRules().getTransition(start);
            return (change != null && change.isGap()
                            ? change.getInstant()
                            : start.atZone(zone).toInstant())
                    .toEpochMilli();
        }
    }
}
