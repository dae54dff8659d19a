package dev.joingen.support.operator.timed;

import dev.joingen.support.operator.Step;
import dev.joingen.support.state.HeldRowsGauge;
import dev.joingen.support.state.cell.Cell;
import dev.joingen.support.state.cell.CellStore;
import dev.joingen.support.state.cell.HeldRow;
import dev.joingen.support.state.cell.Measured;
import dev.joingen.support.state.cell.SortedRows;
import dev.joingen.support.state.log.Blocks;
import dev.joingen.support.state.log.RowLog;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.TimestampAdjuster;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.InternalTimeServiceManager;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.api.watermark.Watermark;

/**
 * Moves a join's rows out of the cells in which state format 1 has them, and into its logs. Every cell has a timer, so it fires
 * them all. A row has expired if its time, plus its input's life, is no later than its cell's progress.
 */
final class CellMigration<K, L extends Timed, R extends Timed> implements Triggerable<K, Long> {
    private static final long BUFFER_BYTES = 1 << 20;

    private final CellStore<K, L, R> cells;
    private final RowLog<K, L> lefts;
    private final RowLog<K, R> rights;
    private final long leftLife;
    private final long rightLife;

    CellMigration(
            AbstractStreamOperator<?> operator,
            Step<?, ?, K, L, R, ?> step,
            HeldRowsGauge held,
            Blocks blocks,
            RowLog<K, L> lefts,
            long leftLife,
            RowLog<K, R> rights,
            long rightLife)
            throws Exception {
        this.leftLife = leftLife;
        this.rightLife = rightLife;
        this.lefts = lefts;
        this.rights = rights;
        this.cells = new CellStore<>(
                operator,
                operator.getInternalTimerService("due", LongSerializer.INSTANCE, this),
                Measured.of(step.left().keptSerializer()),
                Measured.of(step.right().keptSerializer()),
                BUFFER_BYTES,
                blocks,
                held);
    }

    /** The operator can set no timer after this. */
    void run(InternalTimeServiceManager<?> timers) throws Exception {
        timers.advanceWatermark(Watermark.MAX_WATERMARK);
        // The cells have passed through a table, whose pages this deletes.
        cells.snapshot();
    }

    @Override
    public void onEventTime(InternalTimer<K, Long> timer) throws Exception {
        cells.onTimer(timer, Long.MAX_VALUE, cell -> {
            move(cell, cell.left(), leftLife, lefts);
            move(cell, cell.right(), rightLife, rights);
            cells.delete(cell);
        });
    }

    private <T extends Timed> void move(Cell<K, L, R> cell, SortedRows<T> rows, long life, RowLog<K, T> log)
            throws Exception {
        for (int i = rows.indexAt(TimestampAdjuster.moved(cell.progress(), -life) + 1); i < rows.size(); i++) {
            HeldRow<T> held = rows.get(i);
            log.add(cell.key(), held.row(), held.matched());
        }
    }

    @Override
    public void onProcessingTime(InternalTimer<K, Long> timer) {
        throw new IllegalStateException("the join has set no processing-time timer");
    }
}
