package dev.joingen.support.time;

import java.time.Duration;
import java.util.function.LongSupplier;
import org.apache.flink.metrics.SimpleCounter;
import org.apache.flink.streaming.api.operators.CountingOutput;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;
import org.apache.flink.streaming.runtime.tasks.WatermarkGaugeExposingOutput;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.util.function.ThrowingConsumer;

/** While an operator's inputs are all idle, moves its watermark on from where they left it, as fast as the wall clock goes. */
public final class IdleClock {
    private static final Duration TICK = Duration.ofMillis(200);

    private final ProcessingTimeService wallClock;
    private final LongSupplier watermark;
    private boolean idle;
    private long idleSince;
    private long lastWatermark;

    /** Flink cancels the timer when the task ends. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public IdleClock(
            ProcessingTimeService wallClock, LongSupplier watermark, ThrowingConsumer<Long, Exception> advance) {
        this.wallClock = wallClock;
        this.watermark = watermark;
        wallClock.scheduleWithFixedDelay(
                now -> {
                    // Before the first row there is no time to go on from.
                    if (idle && lastWatermark > Watermarks.NO_ROW_YET && lastWatermark < Long.MAX_VALUE) {
                        advance.accept(lastWatermark + wallClock.getCurrentProcessingTime() - idleSince);
                    }
                },
                TICK.toMillis(),
                TICK.toMillis());
    }

    public void onStatus(WatermarkStatus status) {
        if (status.isIdle() && !idle) {
            idleSince = wallClock.getCurrentProcessingTime();
            lastWatermark = watermark.getAsLong();
        }
        idle = status.isIdle();
    }

    /**
     * The output of an operator with two inputs, which hands their combined status to this clock. Flink lets no subclass see that status, and
     * would drop the watermarks of an output that had announced it.
     */
    public <T> Output<StreamRecord<T>> listeningTo(Output<StreamRecord<T>> output) {
        // Flink's one class that forwards all methods of an output, which differ between its versions.
        return new CountingOutput<>((WatermarkGaugeExposingOutput<StreamRecord<T>>) output, new SimpleCounter()) {
            @Override
            public void emitWatermarkStatus(WatermarkStatus status) {
                onStatus(status);
            }
        };
    }
}
