package dev.joingen.support.join;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.Identity;
import dev.joingen.support.Input;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/**
 * Drops an input's repeated rows. Which of them is the first is known once the watermark has reached it, so rows wait until then,
 * and one that is behind the watermark is late.
 */
public final class Dedupe<I> extends AbstractStreamOperator<I>
        implements OneInputStreamOperator<I, I>, Triggerable<String, VoidNamespace> {
    private static final long serialVersionUID = 1L;

    private final Input<I> input;
    private final long within;
    private final boolean lateRows;

    /** Its left is the input's watermark, and its right the greatest time that has come. */
    private transient JoinClock clock;

    private transient SavedClocks saved;
    private transient Gate<I> gate;
    private transient MapState<Long, I> waiting;
    private transient ValueState<Long> lastKept;
    private transient InternalTimerService<VoidNamespace> timers;
    private transient Counter dropped;

    private Dedupe(Input<I> input, boolean lateRows) {
        this.input = input;
        this.within = requireNonNull(input.dedupeWithin()).toMillis();
        this.lateRows = lateRows;
    }

    /** The step is the one that the input enters. */
    public static <I> Joined<I, I, I> of(
            Step<?, ?, ?, ?, ?, ?> step, Input<I> input, DataStream<I> rows, JoinOptions options) {
        SingleOutputStreamOperator<I> firsts = rows.keyBy(row -> Identity.of(input.dedupeValues(row)), Types.STRING)
                .transform("dedupe", input.type(), new Dedupe<>(input, options.lateRows()));
        new Placement<>(step, rows.getExecutionEnvironment(), options)
                .named(firsts, input.name() + ".dedupe", "dedupe " + input.name());
        return Joined.of(firsts, input, input, options);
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
        waiting = getRuntimeContext()
                .getMapState(new MapStateDescriptor<>("waiting", LongSerializer.INSTANCE, input.rows()));
        lastKept = getRuntimeContext().getState(new ValueStateDescriptor<>("last kept", LongSerializer.INSTANCE));
        timers = getInternalTimerService("due", VoidNamespaceSerializer.INSTANCE, this);
        dropped = getMetricGroup().addGroup("joingen").addGroup(input.name()).counter("duplicates");
    }

    @Override
    public void processElement(StreamRecord<I> record) throws Exception {
        I row = record.getValue();
        if (!input.accepts(row)) {
            return;
        }
        input.require(row);
        long time = EventTime.millis(input.time(row));
        if (!gate.admits(lateRows ? row : null, time, time)) {
            return;
        }
        if (waiting.contains(time)) {
            dropped.inc();
        } else {
            waiting.put(time, row);
            timers.registerEventTimeTimer(VoidNamespace.INSTANCE, time);
            clock.advanceRight(time);
        }
    }

    @Override
    public void onEventTime(InternalTimer<String, VoidNamespace> timer) throws Exception {
        long time = timer.getTimestamp();
        I row = waiting.get(time);
        Long last = lastKept.value();
        if (row != null) {
            waiting.remove(time);
            if (last == null || time - last > within) {
                output.collect(new StreamRecord<>(row, time));
                lastKept.update(time);
                timers.registerEventTimeTimer(VoidNamespace.INSTANCE, time + within);
                return;
            }
            dropped.inc();
        }
        if (last != null && time - last >= within) {
            lastKept.clear();
        }
    }

    @Override
    public void onProcessingTime(InternalTimer<String, VoidNamespace> timer) {
        throw new IllegalStateException("no processing-time timer is set");
    }

    @Override
    public void processWatermark(Watermark mark) throws Exception {
        clock.advanceLeft(mark.getTimestamp());
        super.processWatermark(mark);
    }

    /** The join goes on without an idle input, so the rows that wait must not stay behind. */
    @Override
    public void processWatermarkStatus(WatermarkStatus status) throws Exception {
        if (status.isIdle()) {
            processWatermark(new Watermark(Math.max(clock.left(), clock.right())));
        }
        super.processWatermarkStatus(status);
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        saved.save(clock, Long.MIN_VALUE);
    }
}
