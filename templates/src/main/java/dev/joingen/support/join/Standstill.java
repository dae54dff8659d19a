package dev.joingen.support.join;

import dev.joingen.support.Input;
import java.time.Duration;
import java.time.Instant;
import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says in the log which input holds a join's time back, when the other one's goes on and the join's does not. */
final class Standstill {
    private static final Logger LOG = LoggerFactory.getLogger(Standstill.class);
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Step<?, ?, ?, ?, ?, ?> step;
    private final JoinClock clock;
    private long join;
    private long ahead;
    private boolean reported;

    private Standstill(Step<?, ?, ?, ?, ?, ?> step, JoinClock clock) {
        this.step = step;
        this.clock = clock;
        this.join = clock.watermark();
        this.ahead = Math.max(clock.left(), clock.right());
    }

    /** Flink cancels the timer when the task ends. */
    @SuppressWarnings("FutureReturnValueIgnored")
    static void watch(Step<?, ?, ?, ?, ?, ?> step, JoinClock clock, ProcessingTimeService wallClock) {
        Standstill standstill = new Standstill(step, clock);
        wallClock.scheduleWithFixedDelay(now -> standstill.look(), PATIENCE.toMillis(), PATIENCE.toMillis());
    }

    private void look() {
        boolean stands = clock.watermark() == join;
        boolean otherGoesOn = Math.max(clock.left(), clock.right()) > ahead;
        join = clock.watermark();
        ahead = Math.max(clock.left(), clock.right());
        reported &= stands;
        if (stands && otherGoesOn && !reported && join != EventTime.HELD_BACK) {
            reported = true;
            Input<?> behind = clock.left() < clock.right() ? step.left() : step.right();
            LOG.warn(
                    "{}: time has stood still for a minute, so no window closes and no unmatched row comes out. It waits for"
                            + " {}, {}. {}",
                    step.name(),
                    behind.name(),
                    join <= EventTime.NO_ROW_YET
                            ? "which has no watermark yet"
                            : "whose watermark is " + Instant.ofEpochMilli(join),
                    behind.isResult()
                            ? "See that step's inputs."
                            : "If that input, or a partition of it, can be silent, set its time.idle.");
        }
    }
}
