package dev.joingen.support.operator.window;

import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.WindowFiring;
import dev.joingen.support.operator.timed.CellJoinOperator;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.Timing;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** A join in windows that all keys share. All of a window is due at once, so it is emitted by a {@link WindowFiring}. */
abstract class FixedWindowJoinOperator<A, B, K, L extends Timed, R extends Timed, O>
        extends CellJoinOperator<A, B, K, L, R, O> {
    private static final long serialVersionUID = 1L;

    private transient WindowFiring firing;

    FixedWindowJoinOperator(Step<A, B, K, L, R, O> step, Timing timing, BufferSize bufferSize) {
        super(step, timing, bufferSize);
    }

    @Override
    public void open() throws Exception {
        super.open();
        Output<StreamRecord<O>> direct = output;
        firing = new WindowFiring(
                getProcessingTimeService(), this::wakeDue, watermark -> direct.emitWatermark(new Watermark(watermark)));
        output = FiringOutput.finishingBeforeAStatus(firing, direct);
    }

    @Override
    protected final void onWatermark(long watermark) throws Exception {
        firing.advance(watermark);
    }
}
