package dev.joingen.support.operator.timed;

import dev.joingen.support.operator.Step;
import dev.joingen.support.released.ReleasedCells;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.HeldRowsGauge;
import dev.joingen.support.state.log.BlockPool;
import dev.joingen.support.state.log.RowLog;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.Timing;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;

/** A join with a {@link RowLog} for each input. */
public abstract class LogJoinOperator<A, B, K, L extends Timed, R extends Timed, O>
        extends TimedJoinOperator<A, B, K, L, R, O> {
    private static final long serialVersionUID = 1L;

    private final BufferSize bufferSize;
    private transient BlockPool blocks;
    private transient HeldRowsGauge held;

    protected LogJoinOperator(Step<A, B, K, L, R, O> step, Timing timing, BufferSize bufferSize) {
        super(step, timing);
        this.bufferSize = bufferSize;
    }

    protected abstract RowLog<K, L> lefts();

    protected abstract RowLog<K, R> rights();

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        held = new HeldRowsGauge(context, getMetricGroup());
    }

    @Override
    public void open() throws Exception {
        super.open();
        long bytes = bufferSize.bytes(this);
        blocks = closedWithOperator(BlockPool.of(this, bytes - setAside(bytes)));
    }

    /** Lets a subclass take a part of the operator's heap, which the logs then lack. Returns that part. */
    protected long setAside(long bytes) {
        return 0;
    }

    protected final BlockPool blocks() {
        return blocks;
    }

    /** For a subclass that has opened its logs. The two lives are those of {@link ReleasedCells.LogTarget}. */
    protected final void onLogsOpened(long leftLife, long rightLife) throws Exception {
        if (restoresRelease()) {
            ReleasedCells.moveRows(
                    this,
                    getTimeServiceManager().orElseThrow(),
                    new ReleasedCells.LogTarget<>(lefts(), step.left().keptSerializer(), leftLife),
                    new ReleasedCells.LogTarget<>(rights(), step.right().keptSerializer(), rightLife));
        }
        held.countOnly(() -> lefts().heldRows() + rights().heldRows());
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        lefts().snapshot();
        rights().snapshot();
    }
}
