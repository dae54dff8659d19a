package dev.joingen.support.join;

import dev.joingen.support.serial.RowSerializer;
import dev.joingen.support.state.Cell;
import dev.joingen.support.state.CellStore;
import dev.joingen.support.state.Chunk;
import dev.joingen.support.state.ChunkSerializer;
import dev.joingen.support.state.HeldRows;
import dev.joingen.support.state.Timed;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.runtime.state.internal.InternalListState;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** What the native operators for timed joins share: the store, its timers and its checkpoints. A subclass is one bound. */
abstract class JoinOperator<A, B, K, L extends Timed, R extends Timed, O> extends GatedOperator<A, B, K, L, R, O>
        implements Triggerable<K, Long> {
    private static final long serialVersionUID = 1L;
    private static final long LARGEST_DEFAULT_BUFFER = 64L << 20;

    private final @Nullable MemorySize bufferSize;

    transient CellStore<K, L, R> store;
    private transient HeldRows held;

    JoinOperator(Step<A, B, K, L, R, O> step, Timing timing, @Nullable MemorySize bufferSize) {
        super(step, timing);
        this.bufferSize = bufferSize;
    }

    /** Emits all that the watermark makes final in the cell, and then schedules or deletes it. */
    abstract void wake(Cell<K, L, R> cell, long watermark) throws Exception;

    /** The output's watermark, which no later result may be behind. */
    long heldBack(long watermark) {
        return watermark;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        held = new HeldRows(context, getMetricGroup());
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        held.save();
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
                getInternalTimerService("due", LongSerializer.INSTANCE, this),
                held);
        store = new CellStore<>(backend, leftRows, rightRows, bufferBytes(), savedClocks.restoredThrough());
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
        super.processElement1(record);
        store.trim();
    }

    @Override
    public void processElement2(StreamRecord<Arrival<B, K, R>> record) throws Exception {
        super.processElement2(record);
        store.trim();
    }

    @Override
    final long reach(long watermark) throws Exception {
        // The buffer's timers come first: trimming it can turn one of them into one of Flink's.
        for (Cell<K, L, R> cell = store.pollDue(watermark); cell != null; cell = store.pollDue(watermark)) {
            wake(cell, watermark);
            store.trim();
        }
        getTimeServiceManager().orElseThrow().advanceWatermark(new Watermark(watermark));
        return heldBack(watermark);
    }

    @Override
    public void onEventTime(InternalTimer<K, Long> timer) throws Exception {
        Cell<K, L, R> cell = store.onSavedTimer(timer.getKey(), timer.getNamespace(), timer.getTimestamp());
        if (cell != null) {
            wake(cell, clock.watermark());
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
    final long greatestSavedBucket() {
        return store.greatestSavedBucket();
    }
}
