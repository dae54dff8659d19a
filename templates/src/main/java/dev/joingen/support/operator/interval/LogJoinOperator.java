package dev.joingen.support.operator.interval;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.timed.TimedJoinOperator;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.HeldRowsGauge;
import dev.joingen.support.state.log.Blocks;
import dev.joingen.support.state.log.RowLog;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.TimestampAdjuster;
import dev.joingen.support.time.Timing;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** What the joins of rows with {@code left.time + from <= right.time <= left.time + to} share: a {@link RowLog} for each input. */
abstract class LogJoinOperator<A, B, K, L extends Timed, R extends Timed, O>
        extends TimedJoinOperator<A, B, K, L, R, O> {
    private static final long serialVersionUID = 1L;

    final long from;
    final long to;
    private final long holdBack;
    private final BufferSize bufferSize;
    private transient @Nullable Blocks blocks;
    private transient HeldRowsGauge held;
    private transient boolean restored;

    LogJoinOperator(Step<A, B, K, L, R, O> step, long from, long to, long holdBack, BufferSize bufferSize) {
        super(step, Timing.instants());
        this.from = from;
        this.to = to;
        this.holdBack = holdBack;
        this.bufferSize = bufferSize;
    }

    abstract RowLog<K, L> lefts();

    abstract RowLog<K, R> rights();

    /** Emits all that the watermark makes final, and lets the logs expire. */
    abstract void settle(long watermark) throws Exception;

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        held = new HeldRowsGauge(context, getMetricGroup());
        restored = context.isRestored();
    }

    @Override
    public void open() throws Exception {
        super.open();
        blocks = Blocks.of(this, bufferSize.bytes(this));
    }

    final Blocks blocks() {
        return requireNonNull(blocks);
    }

    /** For a subclass that has opened its logs. The two lives are those of {@link CellMigration}. */
    final void onLogsOpened(long leftLife, long rightLife) throws Exception {
        if (restored) {
            new CellMigration<>(this, step, held, blocks(), lefts(), leftLife, rights(), rightLife)
                    .run(getTimeServiceManager().orElseThrow());
        }
        held.countOnly(() -> lefts().heldRows() + rights().heldRows());
    }

    /** A result has the time of its left row, or else of its right one. */
    @Override
    protected final long reach(long watermark) throws Exception {
        // Before the first row, a watermark is a mere signal, near the least of all numbers.
        if (watermark > Long.MIN_VALUE / 2) {
            settle(watermark);
        }
        return TimestampAdjuster.moved(watermark, -holdBack);
    }

    final void unmatchedLeft(K key, L row) {
        results.unmatchedLeft(key, row, 0, 0, row.time());
    }

    final void unmatchedRight(K key, R row) {
        results.unmatchedRight(key, row, 0, 0, row.time());
    }

    final void expire(long leftsThrough, long rightsThrough) throws Exception {
        lefts().expire(leftsThrough, step.type().countsUnmatchedLeft() ? this::unmatchedLeft : null);
        rights().expire(rightsThrough, step.type().emitsUnmatchedRight() ? this::unmatchedRight : null);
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
