package dev.joingen.support.operator;

import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;

/** Emits large windows in slices. The output's watermark waits for the last slice. Rows that come meanwhile are of later windows, or late. */
public final class WindowFiring {
    private static final long ROWS_OF_A_SLICE = 100_000;

    private final SlicedWork work;
    private long watermark;

    /** The slice emits windows that are due. */
    public WindowFiring(ProcessingTimeService wallClock, SlicedWork.Slice slice, Output<?> output) {
        work = new SlicedWork(wallClock, ROWS_OF_A_SLICE, slice, () -> output.emitWatermark(new Watermark(watermark)));
    }

    /** After the last watermark no timer is sure to fire, so there is no pause. */
    public void advance(long reached) throws Exception {
        watermark = reached;
        if (reached == Long.MAX_VALUE) {
            work.finish();
        } else {
            work.start();
        }
    }

    /** Emits all that is due. Call it before the output goes idle, since downstream time then goes on without this operator. */
    public void finish() throws Exception {
        if (work.isPaused()) {
            work.finish();
        }
    }
}
