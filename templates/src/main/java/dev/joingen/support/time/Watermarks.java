package dev.joingen.support.time;

import dev.joingen.support.Printable;
import dev.joingen.support.input.Input;
import dev.joingen.support.input.RowChecks;
import dev.joingen.support.input.TimeSettings;
import java.time.Duration;
import java.time.Instant;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.util.function.SerializableFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The watermark strategies that follow from an input's time settings. */
public final class Watermarks {
    /** The watermark of an input that is held back until its end. */
    public static final long HELD_BACK = Long.MIN_VALUE + 1;

    /** A partition's watermark until its first row. Without any, Flink would not align with it, and would call its reader idle too soon. */
    public static final long NO_ROW_YET = Long.MIN_VALUE + 2;

    private static final Duration ALIGNMENT_INTERVAL = Duration.ofMillis(200);

    private static final Logger LOG = LoggerFactory.getLogger(Watermarks.class);

    /** No clock is this far off by mere drift or a wrong zone. */
    private static final Duration SUSPECT_LEAD = Duration.ofDays(1);

    private Watermarks() {}

    /** Watermarks at Flink's usual interval: the greatest time seen, less the delay, less a millisecond. */
    public static <I> WatermarkStrategy<I> periodic(Input<I> input) {
        return ofPartitions(input, row -> row, true);
    }

    /**
     * The same for a source of records, some of which hold no row.
     *
     * @param endless if not, no partition is idle: its rows would all be late once the others had ended
     */
    public static <T, I> WatermarkStrategy<T> ofPartitions(
            Input<I> input, SerializableFunction<T, @Nullable I> rows, boolean endless) {
        WatermarkStrategy<T> strategy = Watermarks.<T>flowing(input, false, endless)
                .withTimestampAssigner((record, stamp) -> {
                    I row = rows.apply(record);
                    return forWatermark(input, row == null ? null : input.time(row));
                });
        TimeSettings.Alignment alignment = input.timeSettings().alignment();
        return alignment == null
                ? strategy
                : strategy.withWatermarkAlignment(alignment.group(), alignment.maxDrift(), ALIGNMENT_INTERVAL);
    }

    /** The same watermarks after every row, so that the order of the rows alone decides which are late. */
    public static <I> WatermarkStrategy<I> afterEveryRow(Input<I> input) {
        return stamped(input, flowing(input, true, true));
    }

    /** Time stands still until the input ends, so that no row is late. */
    public static <I> WatermarkStrategy<I> heldBack(Input<I> input) {
        return stamped(input, WatermarkStrategy.forGenerator(context -> new HeldBack<>()));
    }

    /** Whether the time is further ahead of the wall clock than the limit, if there is one. */
    public static boolean isTooFarAhead(@Nullable Instant time, @Nullable Duration maxAhead) {
        return maxAhead != null && time != null && time.isAfter(Instant.now().plus(maxAhead));
    }

    /** A row that is too far ahead moves no watermark, even if it is not rejected, as when it fails the filter. */
    private static long forWatermark(Input<?> input, @Nullable Instant time) {
        return isTooFarAhead(time, input.timeSettings().maxAhead()) ? Long.MIN_VALUE : RowChecks.timestamp(time);
    }

    private static <T> WatermarkStrategy<T> flowing(Input<?> input, boolean everyRow, boolean mayIdle) {
        if (input.has(Input.Trait.TABLE)) {
            // Its first watermark says that it is loaded, so none may follow from a row's time, or from that of a
            // deletion.
            return WatermarkStrategy.noWatermarks();
        }
        long delay = input.timeSettings().delay().toMillis();
        String name = input.name();
        Duration idle = mayIdle ? input.timeSettings().idle() : null;
        boolean announces = idle != null || input.timeSettings().alignment() != null;
        WatermarkStrategy<T> strategy =
                WatermarkStrategy.forGenerator(context -> new Flowing<>(name, delay, everyRow, announces));
        return idle == null ? strategy : strategy.withIdleness(idle);
    }

    private static <I> WatermarkStrategy<I> stamped(Input<I> input, WatermarkStrategy<I> strategy) {
        return strategy.withTimestampAssigner((row, stamp) -> forWatermark(input, input.time(row)));
    }

    private static final class Flowing<I> implements WatermarkGenerator<I> {
        private final String input;
        private final long delay;
        private final boolean everyRow;
        private final boolean announces;
        private long greatest = Long.MIN_VALUE;
        private long plausible = Long.MIN_VALUE;

        Flowing(String input, long delay, boolean everyRow, boolean announces) {
            this.input = input;
            this.announces = announces;
            this.delay = delay;
            this.everyRow = everyRow;
        }

        @Override
        public void onEvent(I row, long time, WatermarkOutput output) {
            if (time > greatest) {
                greatest = time;
                if (time > plausible) {
                    warnIfFarAhead(time);
                }
                if (everyRow) {
                    onPeriodicEmit(output);
                }
            }
        }

        private void warnIfFarAhead(long time) {
            plausible = Instant.now().plus(SUSPECT_LEAD).toEpochMilli();
            if (time > plausible) {
                plausible = Long.MAX_VALUE;
                LOG.warn(
                        "{}: a row has the time {}, far ahead of the wall clock, and can make the rows after it late. max_ahead in the input's time rejects such rows.",
                        Printable.line(input),
                        Instant.ofEpochMilli(time));
            }
        }

        @Override
        public void onPeriodicEmit(WatermarkOutput output) {
            if (greatest != Long.MIN_VALUE) {
                output.emitWatermark(new Watermark(greatest - delay - 1));
            } else if (announces) {
                output.emitWatermark(new Watermark(NO_ROW_YET));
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
