package dev.joingen.support.operator.each;

import dev.joingen.support.operator.JoinStreams;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.timed.StoringJoinOperator;
import dev.joingen.support.operator.timed.TimedInputs;
import dev.joingen.support.serial.RowSerializer;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.cell.Cell;
import dev.joingen.support.state.cell.Measured;
import dev.joingen.support.state.cell.SortedRows;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.TimestampAdjuster;
import dev.joingen.support.time.Timing;
import java.time.Duration;

/**
 * An interval join that folds each pair into its left row as the pair is found, and emits that row once no partner can come.
 *
 * <p>A bucket of time is as wide as the interval, and has two cells for each key: an even one for the left rows, and an odd one for the right.
 * A left cell's progress is the time up to which its rows have been emitted.
 */
public final class IntervalEachOperator<A, B, K, L extends Timed, R extends Timed, C, O>
        extends StoringJoinOperator<A, B, K, L, R, OpenRow<L, C>, O> {
    private static final long serialVersionUID = 1L;

    private final EachLogic<K, L, R, C, O> logic;
    private final long from;
    private final long to;
    private final long holdBack;

    IntervalEachOperator(
            Step<A, B, K, L, R, O> step,
            EachLogic<K, L, R, C, O> logic,
            long from,
            long to,
            long holdBack,
            BufferSize bufferSize) {
        super(step, Timing.instants(), bufferSize);
        this.logic = logic;
        this.from = from;
        this.to = to;
        this.holdBack = holdBack;
    }

    /** The step's logic is an {@link EachLogic}. Both ends are inclusive. */
    public static <A, B, K, L extends Timed, R extends Timed, O> JoinStreams<A, B, O> join(
            TimedInputs<A, B, K, L, R, O> inputs, Duration from, Duration to, Duration holdBack) {
        EachLogic<K, L, R, ?, O> logic =
                (EachLogic<K, L, R, ?, O>) inputs.step().logic();
        return inputs.join(
                "interval",
                new IntervalEachOperator<>(
                        inputs.step(),
                        logic,
                        from.toMillis(),
                        to.toMillis(),
                        holdBack.toMillis(),
                        inputs.claimBuffer()));
    }

    @Override
    protected Measured<OpenRow<L, C>> storedLefts() {
        RowSerializer<L> rows = step.left().keptSerializer();
        return new Measured<>(
                new OpenRow.Serializer<>(rows, logic.accumulatorSerializer()),
                open -> rows.footprint(open.row) + footprint(open));
    }

    private long footprint(OpenRow<L, C> open) {
        return open.accumulator == null ? 0 : logic.footprint(open.accumulator);
    }

    @Override
    protected long heldBack(long watermark) {
        return TimestampAdjuster.moved(watermark, -holdBack);
    }

    @Override
    protected void left(K key, L row) throws Exception {
        OpenRow<L, C> open = new OpenRow<>(row, null);
        long first = row.time() + from;
        long last = row.time() + to;
        for (long bucket = bucket(first); bucket <= bucket(last); bucket++) {
            Cell<K, OpenRow<L, C>, R> cell = store.find(key, 2 * bucket + 1);
            if (cell == null) {
                continue;
            }
            SortedRows<R> rights = cell.right();
            for (int i = rights.indexAt(first);
                    i < rights.size() && rights.get(i).time() <= last;
                    i++) {
                if (logic.matches(key, row, rights.get(i).row())) {
                    fold(key, open, rights.get(i).row());
                }
            }
        }
        if (last > clock.right()) {
            Cell<K, OpenRow<L, C>, R> cell = store.forAdding(key, 2 * bucket(row.time()));
            store.addLeft(cell, open);
            store.schedule(cell, last);
        } else {
            emit(key, open);
        }
    }

    @Override
    protected void right(K key, R row) throws Exception {
        long first = row.time() - to;
        long last = row.time() - from;
        for (long bucket = bucket(first); bucket <= bucket(last); bucket++) {
            Cell<K, OpenRow<L, C>, R> cell = store.find(key, 2 * bucket);
            if (cell == null) {
                continue;
            }
            SortedRows<OpenRow<L, C>> lefts = cell.left();
            for (int i = lefts.indexAt(first); i < lefts.size() && lefts.get(i).time() <= last; i++) {
                OpenRow<L, C> open = lefts.get(i).row();
                if (logic.matches(key, open.row, row)) {
                    store.reopen(cell);
                    long before = footprint(open);
                    fold(key, open, row);
                    store.grow(cell, footprint(open) - before);
                }
            }
        }
        if (last > clock.left()) {
            Cell<K, OpenRow<L, C>, R> cell = store.forAdding(key, 2 * bucket(row.time()) + 1);
            store.addRight(cell, row);
            store.schedule(cell, last);
        }
    }

    private void fold(K key, OpenRow<L, C> open, R right) {
        if (open.accumulator == null) {
            open.accumulator = logic.create();
        }
        results.countMatch();
        logic.add(open.accumulator, key, open.row, right, 0, 0);
    }

    private void emit(K key, OpenRow<L, C> open) {
        if (open.accumulator == null) {
            results.unmatchedLeft(key, open.row, 0, 0, open.time());
        } else {
            results.emit(logic.finish(open.accumulator, key, open.row, 0, 0), open.time());
        }
    }

    @Override
    protected void wake(Cell<K, OpenRow<L, C>, R> cell, long watermark) throws Exception {
        long due = cell.lastTime() - from;
        if ((cell.bucket() & 1) == 0) {
            SortedRows<OpenRow<L, C>> lefts = cell.left();
            int next = lefts.indexAt(cell.progress() + 1);
            for (; next < lefts.size() && lefts.get(next).time() + to <= watermark; next++) {
                emit(cell.key(), lefts.get(next).row());
            }
            due = next < lefts.size() ? lefts.get(next).time() + to : watermark;
            cell.progressTo(TimestampAdjuster.moved(watermark, -to));
        }
        if (due <= watermark) {
            store.delete(cell);
        } else {
            store.schedule(cell, due);
        }
    }

    private long bucket(long time) {
        return Math.floorDiv(time, to - from + 1);
    }
}
