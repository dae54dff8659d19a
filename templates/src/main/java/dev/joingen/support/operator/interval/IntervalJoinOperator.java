package dev.joingen.support.operator.interval;

import dev.joingen.support.operator.JoinStreams;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.timed.CellJoinOperator;
import dev.joingen.support.operator.timed.TimedInputs;
import dev.joingen.support.state.Cell;
import dev.joingen.support.state.HeldRow;
import dev.joingen.support.state.SortedRows;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.TimestampAdjuster;
import dev.joingen.support.time.Timing;
import java.time.Duration;
import java.util.function.Consumer;
import org.apache.flink.configuration.MemorySize;
import org.jspecify.annotations.Nullable;

/**
 * Joins rows with {@code left.time + from <= right.time <= left.time + to}, as they arrive.
 *
 * <p>A bucket is as wide as the interval, so a row's partners are in two cells at most. Each input has cells of its
 * own, the left one's at even numbers, so that a probe never reads rows of its own side. A cell's progress is the time
 * up to which its rows have expired.
 */
public final class IntervalJoinOperator<A, B, K, L extends Timed, R extends Timed, O>
        extends CellJoinOperator<A, B, K, L, R, O> {
    private static final long serialVersionUID = 1L;

    private final long from;
    private final long to;
    private final long holdBack;

    public IntervalJoinOperator(
            Step<A, B, K, L, R, O> step, long from, long to, long holdBack, @Nullable MemorySize bufferSize) {
        super(step, Timing.instants(), bufferSize);
        this.from = from;
        this.to = to;
        this.holdBack = holdBack;
    }

    /** Both ends are inclusive. The output's watermark is held back by as much as a result can be behind the join's. */
    public static <A, B, K, L extends Timed, R extends Timed, O> JoinStreams<A, B, O> join(
            TimedInputs<A, B, K, L, R, O> inputs, Duration from, Duration to, Duration holdBack) {
        return inputs.join(
                "interval",
                new IntervalJoinOperator<>(
                        inputs.step(), from.toMillis(), to.toMillis(), holdBack.toMillis(), inputs.bufferSize()));
    }

    /** A result has the time of its left row, or else of its right one. */
    @Override
    protected long heldBack(long watermark) {
        return TimestampAdjuster.moved(watermark, -holdBack);
    }

    @Override
    protected void left(K key, L row) throws Exception {
        boolean matched = pairWithRights(key, row);
        if (matched && !step.type().emitsPairs()) {
            return;
        }
        if (row.time() + to > clock.right()) {
            Cell<K, L, R> cell = store.forAdding(key, 2 * bucket(row.time()));
            store.addLeft(cell, row, matched && step.type().countsUnmatchedLeft());
            store.schedule(cell, row.time() + to);
        } else if (!matched) {
            results.unmatchedLeft(key, row, 0, 0, row.time());
        }
    }

    @Override
    protected void right(K key, R row) throws Exception {
        boolean matched = pairWithLefts(key, row);
        if (row.time() - from > clock.left()) {
            Cell<K, L, R> cell = store.forAdding(key, 2 * bucket(row.time()) + 1);
            store.addRight(cell, row, matched && step.type().emitsUnmatchedRight());
            store.schedule(cell, row.time() - from);
        } else if (!matched) {
            results.unmatchedRight(key, row, 0, 0, row.time());
        }
    }

    private boolean pairWithRights(K key, L left) throws Exception {
        long first = left.time() + from;
        long last = left.time() + to;
        boolean matched = false;
        for (long bucket = bucket(first); bucket <= bucket(last); bucket++) {
            Cell<K, L, R> cell = store.find(key, 2 * bucket + 1);
            if (cell == null) {
                continue;
            }
            SortedRows<R> sorted = cell.right();
            for (int i = sorted.indexAt(first);
                    i < sorted.size() && sorted.get(i).time() <= last;
                    i++) {
                HeldRow<R> right = sorted.get(i);
                if (step.logic().matches(key, left, right.row())) {
                    results.match(key, left, right.row(), 0, 0, left.time());
                    if (!step.type().emitsPairs()) {
                        return true;
                    }
                    if (step.type().emitsUnmatchedRight()) {
                        sorted.markMatched(right);
                    }
                    matched = true;
                }
            }
        }
        return matched;
    }

    private boolean pairWithLefts(K key, R right) throws Exception {
        long first = right.time() - to;
        long last = right.time() - from;
        boolean matched = false;
        for (long bucket = bucket(first); bucket <= bucket(last); bucket++) {
            Cell<K, L, R> cell = store.find(key, 2 * bucket);
            if (cell == null) {
                continue;
            }
            SortedRows<L> sorted = cell.left();
            for (int i = sorted.indexAt(first);
                    i < sorted.size() && sorted.get(i).time() <= last;
                    i++) {
                HeldRow<L> left = sorted.get(i);
                if ((step.type().emitsPairs() || !left.matched())
                        && step.logic().matches(key, left.row(), right)) {
                    results.match(key, left.row(), right, 0, 0, left.time());
                    if (step.type().countsUnmatchedLeft()) {
                        sorted.markMatched(left);
                    }
                    matched = true;
                }
            }
        }
        return matched;
    }

    @Override
    protected void wake(Cell<K, L, R> cell, long watermark) {
        K key = cell.key();
        if ((cell.bucket() & 1) == 0) {
            Consumer<L> unmatched = row -> results.unmatchedLeft(key, row, 0, 0, row.time());
            expire(cell, cell.left(), to, watermark, step.type().emitsUnmatchedLeft(), unmatched);
        } else {
            Consumer<R> unmatched = row -> results.unmatchedRight(key, row, 0, 0, row.time());
            expire(cell, cell.right(), -from, watermark, step.type().emitsUnmatchedRight(), unmatched);
        }
    }

    /**
     * Settles the rows that can no longer find a partner.
     *
     * @param reach how far after a row's time its last partner can be
     * @param prompt whether unmatched rows are emitted, so that each must be settled on time; a count can wait
     */
    private <T extends Timed> void expire(
            Cell<K, L, R> cell,
            SortedRows<T> sorted,
            long reach,
            long watermark,
            boolean prompt,
            Consumer<T> unmatched) {
        long due = cell.lastTime() + reach;
        if (prompt || due <= watermark) {
            for (int i = sorted.indexAt(cell.progress() + 1); i < sorted.size(); i++) {
                HeldRow<T> held = sorted.get(i);
                if (held.matched()) {
                    continue;
                }
                if (held.time() + reach > watermark) {
                    due = held.time() + reach;
                    break;
                }
                unmatched.accept(held.row());
            }
        }
        if (due <= watermark) {
            store.delete(cell);
            return;
        }
        if (prompt) {
            cell.progressTo(watermark - reach);
        }
        store.schedule(cell, due);
    }

    private long bucket(long time) {
        return Math.floorDiv(time, to - from + 1);
    }
}
