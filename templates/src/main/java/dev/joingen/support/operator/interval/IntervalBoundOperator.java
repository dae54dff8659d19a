package dev.joingen.support.operator.interval;

import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.timed.TimedJoinOperator;
import dev.joingen.support.released.ReleasedCells;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.log.RowLog;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.TimestampAdjuster;
import dev.joingen.support.time.Timing;

/** What the joins of rows with {@code left.time + from <= right.time <= left.time + to} share. */
abstract class IntervalBoundOperator<A, B, K, L extends Timed, R extends Timed, O>
        extends TimedJoinOperator<A, B, K, L, R, O> {
    private static final long serialVersionUID = 1L;

    final long from;
    final long to;
    private final long holdBack;

    IntervalBoundOperator(Step<A, B, K, L, R, O> step, long from, long to, long holdBack, BufferSize bufferSize) {
        super(step, Timing.instants(), bufferSize);
        this.from = from;
        this.to = to;
        this.holdBack = holdBack;
    }

    /** Emits all that the watermark makes final, and lets the logs expire. */
    abstract void settle(long watermark) throws Exception;

    /** A result has the time of its left row, or else of its right one. */
    @Override
    protected final void onWatermark(long watermark) throws Exception {
        // Before the first row, a watermark is a mere signal, near the least of all numbers.
        if (watermark > Long.MIN_VALUE / 2) {
            settle(watermark);
        }
        emitWatermark(TimestampAdjuster.moved(watermark, -holdBack));
    }

    final void unmatchedLeft(K key, L row) {
        results.unmatchedLeft(key, row, 0, 0, row.time());
    }

    final void unmatchedRight(K key, R row) {
        results.unmatchedRight(key, row, 0, 0, row.time());
    }

    /** For a subclass that has opened its logs. The two lives are those of {@link ReleasedCells.LogTarget}. */
    final void onLogsOpened(RowLog<K, L> lefts, long leftLife, RowLog<K, R> rights, long rightLife) throws Exception {
        checkpointed(lefts);
        checkpointed(rights);
        reportHeldRows(() -> lefts.heldRows() + rights.heldRows());
        if (restoresRelease()) {
            ReleasedCells.moveRows(
                    this,
                    new ReleasedCells.LogTarget<>(lefts, step.left().keptSerializer(), leftLife),
                    new ReleasedCells.LogTarget<>(rights, step.right().keptSerializer(), rightLife));
        }
    }
}
