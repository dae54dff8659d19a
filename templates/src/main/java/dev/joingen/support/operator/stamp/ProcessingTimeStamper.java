package dev.joingen.support.operator.stamp;

import dev.joingen.support.Change;
import dev.joingen.support.flink.Wiring;
import dev.joingen.support.input.ChangelogInput;
import dev.joingen.support.input.Input;
import dev.joingen.support.input.StampedOnArrival;
import dev.joingen.support.join.JoinOptions;
import dev.joingen.support.operator.OperatorNames;
import dev.joingen.support.time.JoinClock;
import dev.joingen.support.time.SavedClocks;
import java.io.Serializable;
import java.time.Instant;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/** Stamps an input's rows with the wall clock, and lets its watermark follow that, whether or not rows come. */
public final class ProcessingTimeStamper<T> extends AbstractStreamOperator<T> implements OneInputStreamOperator<T, T> {
    private static final long serialVersionUID = 1L;
    private static final long USUAL_INTERVAL = 200;

    private final Stamp<T> stamp;
    private transient JoinClock clock;
    private transient SavedClocks saved;
    private transient long latest;

    private interface Stamp<T> extends Serializable {
        T apply(T element, Instant time);
    }

    private ProcessingTimeStamper(Stamp<T> stamp) {
        this.stamp = stamp;
    }

    /** The step's name begins the operator's name and UID. */
    public static <I> DataStream<I> rows(
            String step, StampedOnArrival<I> input, DataStream<I> rows, JoinOptions options) {
        return stamped(step, input, input::stamped, rows, options);
    }

    public static <I> DataStream<Change<I>> changes(
            String step, StampedOnArrival<I> input, DataStream<Change<I>> changes, JoinOptions options) {
        Stamp<Change<I>> stamp = (change, time) -> new Change<>(change.kind(), input.stamped(change.row(), time));
        return stamped(step, new ChangelogInput<>(input), stamp, changes, options);
    }

    private static <T> DataStream<T> stamped(
            String step, Input<T> input, Stamp<T> stamp, DataStream<T> rows, JoinOptions options) {
        if (!options.stamps()) {
            return rows;
        }
        DataStream<T> stamped =
                Wiring.chained(rows.transform("stamp", input.type(), new ProcessingTimeStamper<>(stamp)));
        Wiring.followParallelism(stamped, rows);
        return OperatorNames.after(rows, step, options)
                .named(stamped, input.name() + ".stamp", "stamp " + input.name());
    }

    /** A restored job may be on a machine whose clock is behind. */
    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        clock = new JoinClock();
        saved = new SavedClocks(context, getRuntimeContext().getTaskInfo(), clock);
        latest = clock.left();
    }

    /** Flink cancels the timer when the task ends. */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void open() throws Exception {
        super.open();
        long interval = getExecutionConfig().getAutoWatermarkInterval();
        getProcessingTimeService()
                .scheduleWithFixedDelay(
                        time -> output.emitWatermark(new Watermark(now() - 1)),
                        0,
                        interval > 0 ? interval : USUAL_INTERVAL);
    }

    private long now() {
        latest = Math.max(latest, getProcessingTimeService().getCurrentProcessingTime());
        return latest;
    }

    @Override
    public void processElement(StreamRecord<T> record) {
        long time = now();
        output.collect(record.replace(stamp.apply(record.getValue(), Instant.ofEpochMilli(time)), time));
    }

    @Override
    public void processWatermark(Watermark mark) {
        if (mark.getTimestamp() == Long.MAX_VALUE) {
            output.emitWatermark(mark);
        }
    }

    /** The clock is never idle. */
    @Override
    public void processWatermarkStatus(WatermarkStatus status) {}

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        clock.advanceLeft(latest);
        saved.save(clock);
    }
}
