package dev.joingen.support.join;

import dev.joingen.support.state.Timed;
import java.util.List;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.array.LongPrimitiveArraySerializer;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * The part of a timed join that is the same on every strategy. It keeps the clock, reports late rows, and settles rows
 * with a NULL key. A subclass gets the rest.
 */
abstract class GatedOperator<A, B, K, L extends Timed, R extends Timed, O> extends AbstractStreamOperator<O>
        implements TwoInputStreamOperator<Arrival<A, K, L>, Arrival<B, K, R>, O> {
    private static final long serialVersionUID = 1L;

    final Step<A, B, K, L, R, O> step;
    private final Timing timing;

    transient JoinClock clock;
    transient Results<K, L, R, O> results;
    private transient Gate<A> leftGate;
    private transient Gate<B> rightGate;
    private transient ListState<long[]> savedClocks;
    private transient long reached;

    /** The greatest bucket in the restored state, or {@link Long#MIN_VALUE}. */
    transient long restoredThrough;

    GatedOperator(Step<A, B, K, L, R, O> step, Timing timing) {
        this.step = step;
        this.timing = timing;
    }

    /** Takes a row that is on time. */
    abstract void left(K key, L row) throws Exception;

    abstract void right(K key, R row) throws Exception;

    /** Emits all that the join's watermark makes final, and returns the output's watermark. */
    abstract long reach(long watermark) throws Exception;

    long greatestSavedBucket() {
        return Long.MIN_VALUE;
    }

    /** Whether this operator knows of all matched and unmatched rows, or shares their count with one that does. */
    boolean counts() {
        return true;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        savedClocks = context.getOperatorStateStore()
                .getUnionListState(new ListStateDescriptor<>("clocks", LongPrimitiveArraySerializer.INSTANCE));
        clock = new JoinClock();
        reached = Long.MIN_VALUE;
        restoredThrough = Long.MIN_VALUE;
        TaskInfo task = getRuntimeContext().getTaskInfo();
        for (long[] entry : savedClocks.get()) {
            JoinClock.Checkpoint saved = JoinClock.Checkpoint.of(entry);
            if (saved.concerns(task.getIndexOfThisSubtask(), task.getNumberOfParallelSubtasks())) {
                clock.restore(saved);
                restoredThrough = Math.max(restoredThrough, saved.greatestBucket());
            }
        }
    }

    @Override
    public void open() throws Exception {
        super.open();
        results = Results.into(output, step);
        if (counts()) {
            results.counted(step, getRuntimeContext());
        }
        leftGate = new Gate<>(step.left(), clock::left, output, this);
        rightGate = new Gate<>(step.right(), clock::right, output, this);
    }

    @Override
    public void processElement1(StreamRecord<Arrival<A, K, L>> record) throws Exception {
        Arrival<A, K, L> arrival = record.getValue();
        L row = arrival.kept();
        K key = arrival.key();
        if (!leftGate.admits(arrival, timing.firstDue(row.time()))) {
            return;
        }
        if (key != null) {
            left(key, row);
        } else {
            timing.alone(row.time(), (start, end, stamp) -> results.unmatchedLeft(null, row, start, end, stamp));
        }
    }

    @Override
    public void processElement2(StreamRecord<Arrival<B, K, R>> record) throws Exception {
        Arrival<B, K, R> arrival = record.getValue();
        R row = arrival.kept();
        K key = arrival.key();
        if (!rightGate.admits(arrival, timing.firstDue(row.time()))) {
            return;
        }
        if (key != null) {
            right(key, row);
        } else {
            timing.alone(row.time(), (start, end, stamp) -> results.unmatchedRight(null, row, start, end, stamp));
        }
    }

    @Override
    public void processWatermark1(Watermark mark) throws Exception {
        clock.advanceLeft(mark.getTimestamp());
        super.processWatermark1(mark);
        advance();
    }

    @Override
    public void processWatermark2(Watermark mark) throws Exception {
        clock.advanceRight(mark.getTimestamp());
        super.processWatermark2(mark);
        advance();
    }

    @Override
    public void processWatermark(Watermark combined) throws Exception {
        clock.advanceCombined(combined.getTimestamp());
        advance();
    }

    private void advance() throws Exception {
        if (clock.watermark() > reached) {
            reached = clock.watermark();
            output.emitWatermark(new Watermark(reach(reached)));
        }
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        TaskInfo task = getRuntimeContext().getTaskInfo();
        JoinClock.Checkpoint own =
                clock.save(task.getIndexOfThisSubtask(), task.getNumberOfParallelSubtasks(), greatestSavedBucket());
        savedClocks.update(List.of(own.toArray()));
    }

    // Flink's current key is set only when keyed state is needed. Most rows need none, and a NULL key has none.

    @Override
    @SuppressWarnings("rawtypes")
    public void setKeyContextElement1(StreamRecord record) {}

    @Override
    @SuppressWarnings("rawtypes")
    public void setKeyContextElement2(StreamRecord record) {}

    @Override
    public boolean hasKeyContext1() {
        return false;
    }

    @Override
    public boolean hasKeyContext2() {
        return false;
    }
}
