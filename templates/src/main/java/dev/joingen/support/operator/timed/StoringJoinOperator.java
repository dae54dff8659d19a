package dev.joingen.support.operator.timed;

import dev.joingen.support.operator.Step;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.HeldRowsGauge;
import dev.joingen.support.state.cell.Cell;
import dev.joingen.support.state.cell.CellStore;
import dev.joingen.support.state.cell.Measured;
import dev.joingen.support.state.log.BlockPool;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.Timing;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * A timed join that keeps its rows in a {@link CellStore}, whose timers and checkpoints this class drives.
 *
 * @param <S> what is stored for a left row
 */
public abstract class StoringJoinOperator<A, B, K, L extends Timed, R extends Timed, S extends Timed, O>
        extends TimedJoinOperator<A, B, K, L, R, O> implements Triggerable<K, Long> {
    private static final long serialVersionUID = 1L;

    private final BufferSize bufferSize;

    protected transient CellStore<K, S, R> store;
    protected transient HeldRowsGauge held;
    private transient BlockPool blocks;

    protected StoringJoinOperator(Step<A, B, K, L, R, O> step, Timing timing, BufferSize bufferSize) {
        super(step, timing);
        this.bufferSize = bufferSize;
    }

    protected abstract Measured<S> storedLefts();

    /** Emits all that the watermark makes final in the cell, and then schedules or deletes it. */
    protected abstract void wake(Cell<K, S, R> cell, long watermark) throws Exception;

    /** The output's watermark, which no later result may be behind. */
    protected long heldBack(long watermark) {
        return watermark;
    }

    protected final BlockPool blocks() {
        return blocks;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        held = new HeldRowsGauge(context, getMetricGroup());
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        store.snapshot();
        super.snapshotState(context);
        held.save();
    }

    @Override
    public void open() throws Exception {
        super.open();
        long bytes = bufferSize.bytes(this);
        long forCells = bufferSize.partForCells(bytes);
        blocks = closedWithOperator(BlockPool.of(this, bytes - forCells));
        store = new CellStore<>(
                this,
                getInternalTimerService("due", LongSerializer.INSTANCE, this),
                storedLefts(),
                Measured.of(step.right().keptSerializer()),
                forCells,
                blocks,
                held,
                restoresRelease());
    }

    @Override
    public void processElement1(StreamRecord<ArrivingRow<A, K, L>> record) throws Exception {
        super.processElement1(record);
        store.trim();
    }

    @Override
    public void processElement2(StreamRecord<ArrivingRow<B, K, R>> record) throws Exception {
        super.processElement2(record);
        store.trim();
    }

    @Override
    protected void onWatermark(long watermark) throws Exception {
        wakeDue(Long.MAX_VALUE);
        emitWatermark(heldBack(watermark));
    }

    /** Wakes the cells that are due, until they have had about so many rows. Returns whether none is left. */
    protected final boolean wakeDue(long mostRows) throws Exception {
        long watermark = clock.watermark();
        return store.wakeDue(watermark, mostRows, getTimeServiceManager().orElseThrow(), cell -> wake(cell, watermark));
    }

    @Override
    public void onEventTime(InternalTimer<K, Long> timer) throws Exception {
        store.onTimer(timer, clock.watermark(), cell -> wake(cell, clock.watermark()));
    }

    @Override
    public void onProcessingTime(InternalTimer<K, Long> timer) {
        throw new IllegalStateException("the join sets no processing-time timer");
    }
}
