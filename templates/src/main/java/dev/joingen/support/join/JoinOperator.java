package dev.joingen.support.join;

import dev.joingen.support.serial.RowSerializer;
import dev.joingen.support.state.Cell;
import dev.joingen.support.state.CellStore;
import dev.joingen.support.state.Chunk;
import dev.joingen.support.state.ChunkSerializer;
import dev.joingen.support.state.Timed;
import java.util.List;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.common.typeutils.base.array.LongPrimitiveArraySerializer;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.runtime.state.internal.InternalListState;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** What the native operators share: lateness, the clock, the store and its checkpoints. A subclass is one bound. */
abstract class JoinOperator<A, B, K, L extends Timed, R extends Timed, O> extends AbstractStreamOperator<O>
        implements TwoInputStreamOperator<Arrival<A, K, L>, Arrival<B, K, R>, O>, Triggerable<K, Long> {
    private static final long serialVersionUID = 1L;
    private static final long LARGEST_DEFAULT_BUFFER = 64L << 20;

    final Step<A, B, K, L, R, O> step;
    private final @Nullable MemorySize bufferSize;

    transient JoinClock clock;
    transient CellStore<K, L, R> store;
    transient Results<K, L, R, O> results;
    private transient Gate<A> leftGate;
    private transient Gate<B> rightGate;
    private transient ListState<long[]> savedClocks;
    private transient long restoredThrough;

    /** The watermark up to which cells have been woken. */
    private transient long reached;

    JoinOperator(Step<A, B, K, L, R, O> step, @Nullable MemorySize bufferSize) {
        this.step = step;
        this.bufferSize = bufferSize;
    }

    /** The time of the first result that a row at this time could change. */
    abstract long firstDue(long time);

    /** Takes a row that is on time. */
    abstract void addLeft(@Nullable K key, L row) throws Exception;

    abstract void addRight(@Nullable K key, R row) throws Exception;

    /** Emits all that the watermark makes final in the cell, and then schedules or deletes it. */
    abstract void wake(Cell<K, L, R> cell, long watermark) throws Exception;

    /** How far the output's watermark stays behind the join's, so that no result is late downstream. */
    long holdBack() {
        return 0;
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
    @SuppressWarnings("unchecked")
    public void open() throws Exception {
        super.open();
        RowSerializer<L> leftRows = step.left().keptRows();
        RowSerializer<R> rightRows = step.right().keptRows();
        ListState<Chunk<L, R>> chunks = getOrCreateKeyedState(
                LongSerializer.INSTANCE,
                new ListStateDescriptor<>("cells", new ChunkSerializer<>(leftRows, rightRows)));
        CellStore.Backend<K, L, R> backend = new CellStore.Backend<>(
                this,
                (InternalListState<K, Long, Chunk<L, R>>) chunks,
                getInternalTimerService("due", LongSerializer.INSTANCE, this));
        store = new CellStore<>(backend, leftRows, rightRows, bufferBytes(), restoredThrough);
        results = new Results<>(step, output, getRuntimeContext());
        leftGate = new Gate<>(step.left(), clock::left, output, this);
        rightGate = new Gate<>(step.right(), clock::right, output, this);
        getMetricGroup().addGroup("joingen").gauge("bufferedBytes", store::bufferedBytes);
    }

    private long bufferBytes() {
        if (bufferSize != null) {
            return bufferSize.getBytes();
        }
        int slots = getContainingTask()
                .getEnvironment()
                .getTaskManagerInfo()
                .getConfiguration()
                .get(TaskManagerOptions.NUM_TASK_SLOTS);
        return Math.min(LARGEST_DEFAULT_BUFFER, Runtime.getRuntime().maxMemory() / 8 / Math.max(1, slots));
    }

    @Override
    public void processElement1(StreamRecord<Arrival<A, K, L>> record) throws Exception {
        Arrival<A, K, L> arrival = record.getValue();
        if (leftGate.admits(arrival, firstDue(arrival.kept().time()))) {
            addLeft(arrival.key(), arrival.kept());
            store.trim();
        }
    }

    @Override
    public void processElement2(StreamRecord<Arrival<B, K, R>> record) throws Exception {
        Arrival<B, K, R> arrival = record.getValue();
        if (rightGate.admits(arrival, firstDue(arrival.kept().time()))) {
            addRight(arrival.key(), arrival.kept());
            store.trim();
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
        long watermark = clock.watermark();
        if (watermark <= reached) {
            return;
        }
        reached = watermark;
        // The buffer's timers come first: trimming it can turn one of them into one of Flink's.
        for (Cell<K, L, R> cell = store.pollDue(watermark); cell != null; cell = store.pollDue(watermark)) {
            wake(cell, watermark);
            store.trim();
        }
        getTimeServiceManager().orElseThrow().advanceWatermark(new Watermark(watermark));
        if (watermark == Long.MAX_VALUE) {
            output.emitWatermark(Watermark.MAX_WATERMARK);
        } else if (watermark > Long.MIN_VALUE + holdBack()) {
            output.emitWatermark(new Watermark(watermark - holdBack()));
        }
    }

    @Override
    public void onEventTime(InternalTimer<K, Long> timer) throws Exception {
        Cell<K, L, R> cell = store.onSavedTimer(timer.getKey(), timer.getNamespace(), timer.getTimestamp());
        if (cell != null) {
            wake(cell, reached);
            store.trim();
        }
    }

    @Override
    public void onProcessingTime(InternalTimer<K, Long> timer) {
        throw new IllegalStateException("the join sets no processing-time timer");
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpointId) throws Exception {
        super.prepareSnapshotPreBarrier(checkpointId);
        store.flush();
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        TaskInfo task = getRuntimeContext().getTaskInfo();
        JoinClock.Checkpoint own = clock.save(
                task.getIndexOfThisSubtask(), task.getNumberOfParallelSubtasks(), store.greatestSavedBucket());
        savedClocks.update(List.of(own.toArray()));
    }

    // The store sets the key when it needs keyed state. Most rows need none, and a NULL key has none.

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
