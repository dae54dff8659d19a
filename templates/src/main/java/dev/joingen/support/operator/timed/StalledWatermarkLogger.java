package dev.joingen.support.operator.timed;

import dev.joingen.support.input.Input;
import dev.joingen.support.operator.Step;
import dev.joingen.support.time.JoinClock;
import dev.joingen.support.time.Watermarks;
import java.time.Duration;
import java.time.Instant;
import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says in the log which input holds a join's time back, when the other one's goes on and the join's does not. */
final class StalledWatermarkLogger {
    private static final Logger LOG = LoggerFactory.getLogger(StalledWatermarkLogger.class);
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Step<?, ?, ?, ?, ?, ?> step;
    private final JoinClock clock;
    private long join;
    private long ahead;
    private boolean reported;

    private StalledWatermarkLogger(Step<?, ?, ?, ?, ?, ?> step, JoinClock clock) {
        this.step = step;
        this.clock = clock;
        this.join = clock.watermark();
        this.ahead = Math.max(clock.left(), clock.right());
    }

    /** Flink cancels the timer when the task ends. */
    @SuppressWarnings("FutureReturnValueIgnored")
    static void watch(Step<?, ?, ?, ?, ?, ?> step, JoinClock clock, ProcessingTimeService wallClock) {
        StalledWatermarkLogger standstill = new StalledWatermarkLogger(step, clock);
        wallClock.scheduleWithFixedDelay(now -> standstill.look(), PATIENCE.toMillis(), PATIENCE.toMillis());
    }

    private void look() {
        boolean stands = clock.watermark() == join;
        boolean otherGoesOn = Math.max(clock.left(), clock.right()) > ahead;
        join = clock.watermark();
        ahead = Math.max(clock.left(), clock.right());
        reported &= stands;
        if (stands && otherGoesOn && !reported && join != Watermarks.HELD_BACK) {
            reported = true;
            Input<?> behind = clock.left() < clock.right() ? step.left() : step.right();
            LOG.warn(
                    "{}: time has stood still for a minute, so no window closes and no unmatched row comes out. It waits for"
                            + " {}, {}. {}",
                    step.name(),
                    behind.name(),
                    join <= Watermarks.NO_ROW_YET
                            ? "which has no watermark yet"
                            : "whose watermark is " + Instant.ofEpochMilli(join),
                    behind.has(Input.Trait.RESULT)
                            ? "See that step's inputs."
                            : "If that input, or a partition of it, can be silent, set its time.idle.");
        }
    }
}
