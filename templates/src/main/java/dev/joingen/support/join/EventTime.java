package dev.joingen.support.join;

import dev.joingen.support.Input;
import java.time.Duration;
import java.time.Instant;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.jspecify.annotations.Nullable;

/** An input's event times, and the watermarks that follow from them. */
public final class EventTime {
    /** The watermark of an input that is held back until its end. */
    static final long HELD_BACK = Long.MIN_VALUE + 1;

    /** Within these, no sum of a time and a spec's durations overflows. */
    private static final Instant FIRST = Instant.parse("0000-01-01T00:00:00Z");

    private static final Instant LAST = Instant.parse("9999-12-31T23:59:59.999Z");

    private EventTime() {}

    /** Watermarks at Flink's usual interval: the greatest time seen, less the delay, less a millisecond. */
    public static <I> WatermarkStrategy<I> periodic(Input<I> input) {
        return flowing(input, false);
    }

    /** The same watermarks after every row, so that the order of the rows alone decides which are late. */
    public static <I> WatermarkStrategy<I> afterEveryRow(Input<I> input) {
        return flowing(input, true);
    }

    /** Time stands still until the input ends, so that no row is late. */
    public static <I> WatermarkStrategy<I> heldBack(Input<I> input) {
        return stamped(input, WatermarkStrategy.forGenerator(context -> new HeldBack<>()));
    }

    /** Why a row with this time cannot take part, or null if it can. */
    public static @Nullable String problem(Input<?> input, @Nullable Instant time) {
        if (usable(time)) {
            return null;
        }
        return input.timeField() + " is the time of " + input.name() + ", but it is "
                + (time == null ? "NULL" : time + ", outside the years 0 to 9999");
    }

    /** {@link Long#MIN_VALUE} for a time that is missing or out of range. */
    static long millis(@Nullable Instant time) {
        return time != null && usable(time) ? time.toEpochMilli() : Long.MIN_VALUE;
    }

    private static boolean usable(@Nullable Instant time) {
        return time != null && !time.isBefore(FIRST) && !time.isAfter(LAST);
    }

    private static <I> WatermarkStrategy<I> flowing(Input<I> input, boolean everyRow) {
        long delay = input.delay().toMillis();
        WatermarkStrategy<I> strategy =
                stamped(input, WatermarkStrategy.forGenerator(context -> new Flowing<>(delay, everyRow)));
        Duration idle = input.idle();
        return idle == null ? strategy : strategy.withIdleness(idle);
    }

    private static <I> WatermarkStrategy<I> stamped(Input<I> input, WatermarkStrategy<I> strategy) {
        return strategy.withTimestampAssigner((row, stamp) -> millis(input.time(row)));
    }

    private static final class Flowing<I> implements WatermarkGenerator<I> {
        private final long delay;
        private final boolean everyRow;
        private long greatest = Long.MIN_VALUE;

        Flowing(long delay, boolean everyRow) {
            this.delay = delay;
            this.everyRow = everyRow;
        }

        @Override
        public void onEvent(I row, long time, WatermarkOutput output) {
            if (time > greatest) {
                greatest = time;
                if (everyRow) {
                    onPeriodicEmit(output);
                }
            }
        }

        @Override
        public void onPeriodicEmit(WatermarkOutput output) {
            if (greatest != Long.MIN_VALUE) {
                output.emitWatermark(new Watermark(greatest - delay - 1));
            }
        }
    }

    private static final class HeldBack<I> implements WatermarkGenerator<I> {
        @Override
        public void onEvent(I row, long time, WatermarkOutput output) {}

        /** A watermark before all time tells the join that none is missing by mistake. */
        @Override
        public void onPeriodicEmit(WatermarkOutput output) {
            output.emitWatermark(new Watermark(HELD_BACK));
        }
    }
}
