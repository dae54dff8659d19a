package dev.joingen.support.join;

import dev.joingen.support.Input;
import dev.joingen.support.Wiring;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/** Sets an input's late rows aside where a chain begins with lookups, so that none is late for the timed step after them. */
public final class Punctual<I> extends AbstractStreamOperator<I> implements OneInputStreamOperator<I, I> {
    private static final long serialVersionUID = 1L;

    private final Input<I> input;
    private final Timing timing;
    private final boolean lateRows;
    private transient JoinClock clock;
    private transient SavedClocks saved;
    private transient Gate<I> gate;

    private Punctual(Input<I> input, Timing timing, boolean lateRows) {
        this.input = input;
        this.timing = timing;
        this.lateRows = lateRows;
    }

    /** The timing is that of the first timed step. */
    public static <I> Joined<I, I, I> of(
            Step<I, ?, ?, ?, ?, ?> step, DataStream<I> rows, Timing timing, JoinOptions options) {
        Input<I> input = step.left();
        SingleOutputStreamOperator<I> onTime =
                rows.transform("gate", input.type(), new Punctual<>(input, timing, options.lateRows()));
        Wiring.followParallelism(Wiring.chained(onTime), rows);
        new Placement<>(step, rows.getExecutionEnvironment(), options).named(onTime, "gate", "set late rows aside");
        return Joined.of(onTime, input, input, options);
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        clock = new JoinClock();
        saved = new SavedClocks(context, getRuntimeContext().getTaskInfo(), clock);
    }

    @Override
    public void open() throws Exception {
        super.open();
        gate = new Gate<>(input, clock::left, output, this);
    }

    @Override
    public void processElement(StreamRecord<I> record) {
        I row = record.getValue();
        if (input.accepts(row)) {
            input.require(row);
            long time = EventTime.millis(input.time(row));
            if (gate.admits(lateRows ? row : null, time, timing.firstDue(time))) {
                output.collect(record);
            }
        }
    }

    @Override
    public void processWatermark(Watermark mark) throws Exception {
        clock.advanceLeft(mark.getTimestamp());
        super.processWatermark(mark);
    }

    /** As in {@link Retime#forNextStep}. */
    @Override
    public void processWatermarkStatus(WatermarkStatus status) {}

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        saved.save(clock, Long.MIN_VALUE);
    }
}
