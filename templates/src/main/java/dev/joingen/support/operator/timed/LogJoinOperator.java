package dev.joingen.support.operator.timed;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.operator.Step;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.HeldRowsGauge;
import dev.joingen.support.state.log.Blocks;
import dev.joingen.support.state.log.RowLog;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.Timing;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** A join with a {@link RowLog} for each input. */
public abstract class LogJoinOperator<A, B, K, L extends Timed, R extends Timed, O>
        extends TimedJoinOperator<A, B, K, L, R, O> {
    private static final long serialVersionUID = 1L;

    private final BufferSize bufferSize;
    private transient @Nullable Blocks blocks;
    private transient HeldRowsGauge held;
    private transient boolean restored;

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
        restored = context.isRestored();
    }

    @Override
    public void open() throws Exception {
        super.open();
        long bytes = bufferSize.bytes(this);
        blocks = Blocks.of(this, bytes - setAside(bytes));
    }

    /** Lets a subclass take a part of the operator's heap, which the logs then lack. Returns that part. */
    protected long setAside(long bytes) {
        return 0;
    }

    protected final Blocks blocks() {
        return requireNonNull(blocks);
    }

    /** For a subclass that has opened its logs. The two lives are those of {@link CellMigration}. */
    protected final void onLogsOpened(long leftLife, long rightLife) throws Exception {
        if (restored) {
            new CellMigration<>(this, step, held, blocks(), lefts(), leftLife, rights(), rightLife)
                    .run(getTimeServiceManager().orElseThrow());
        }
        held.countOnly(() -> lefts().heldRows() + rights().heldRows());
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        lefts().snapshot();
        rights().snapshot();
    }

    @Override
    public void close() throws Exception {
        IOUtils.closeAll(super::close, blocks);
    }
}
