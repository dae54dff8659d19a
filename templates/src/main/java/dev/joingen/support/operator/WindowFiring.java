package dev.joingen.support.operator;

import java.util.function.LongConsumer;
import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;

/**
 * Emits large windows in slices. Between them the task reads its input, and so takes checkpoints. The output's watermark waits for the last
 * slice. Rows that come meanwhile are of later windows, or late.
 */
public final class WindowFiring {
    private static final long ROWS_OF_A_SLICE = 100_000;

    /** The pause needs a timer. A mailbox action would give none, since the task runs all of those before it reads any input. */
    private static final long PAUSE_MILLIS = 20;

    /** Emits windows that are due, until they have had about so many rows. Returns whether that was all. */
    public interface Slice {
        boolean fire(long mostRows) throws Exception;
    }

    private final ProcessingTimeService wallClock;
    private final Slice slice;
    private final LongConsumer onFired;
    private long watermark;
    private boolean isPaused;

    /** The consumer gets each watermark whose windows are all out. */
    public WindowFiring(ProcessingTimeService wallClock, Slice slice, LongConsumer onFired) {
        this.wallClock = wallClock;
        this.slice = slice;
        this.onFired = onFired;
    }

    /** After the last watermark no timer is sure to fire, so there is no pause. */
    public void advance(long reached) throws Exception {
        watermark = reached;
        if (reached == Long.MAX_VALUE) {
            fire(Long.MAX_VALUE);
        } else if (!isPaused) {
            fire(ROWS_OF_A_SLICE);
        }
    }

    /** Emits all that is due. Call it before the output goes idle, since downstream time then goes on without this operator. */
    public void finish() throws Exception {
        if (isPaused) {
            fire(Long.MAX_VALUE);
        }
    }

    /** Flink cancels the timer when the task ends. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private void fire(long mostRows) throws Exception {
        isPaused = !slice.fire(mostRows);
        if (!isPaused) {
            onFired.accept(watermark);
            return;
        }
        wallClock.registerTimer(wallClock.getCurrentProcessingTime() + PAUSE_MILLIS, now -> {
            if (isPaused) {
                fire(ROWS_OF_A_SLICE);
            }
        });
    }
}
