package dev.joingen.support.operator;

import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;
import org.apache.flink.util.function.RunnableWithException;

/** Long work, done in slices. Between them the task reads its input, and so takes checkpoints. */
public final class SlicedWork {
    /** The pause needs a timer. A mailbox action would give none, since the task runs all of those before it reads any input. */
    private static final long PAUSE_MILLIS = 10;

    /** Works until it has had about so many rows. Returns whether that was all. */
    public interface Slice {
        boolean run(long mostRows) throws Exception;
    }

    private final ProcessingTimeService wallClock;
    private final long rowsOfASlice;
    private final Slice slice;
    private final RunnableWithException onDone;
    private boolean isPaused;
    private boolean hasTimer;

    public SlicedWork(ProcessingTimeService wallClock, long rowsOfASlice, Slice slice, RunnableWithException onDone) {
        this.wallClock = wallClock;
        this.rowsOfASlice = rowsOfASlice;
        this.slice = slice;
        this.onDone = onDone;
    }

    /** Whether work may be left, which a later slice will do. */
    public boolean isPaused() {
        return isPaused;
    }

    /** Does a slice now, unless one is to come after a pause. */
    public void start() throws Exception {
        if (!isPaused) {
            run(rowsOfASlice);
        }
    }

    /** Does all the work now. */
    public void finish() throws Exception {
        run(Long.MAX_VALUE);
    }

    /** Does a slice of this size now. */
    public void run(long mostRows) throws Exception {
        if (slice.run(mostRows)) {
            isPaused = false;
            onDone.run();
        } else {
            pause();
        }
    }

    /** Does the next slice after a pause. Flink cancels the timer when the task ends. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public void pause() {
        isPaused = true;
        if (!hasTimer) {
            hasTimer = true;
            wallClock.registerTimer(wallClock.getCurrentProcessingTime() + PAUSE_MILLIS, now -> {
                hasTimer = false;
                if (isPaused) {
                    run(rowsOfASlice);
                }
            });
        }
    }
}
