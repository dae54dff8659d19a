package dev.joingen.support.operator.interval;

import dev.joingen.support.operator.JoinStreams;
import dev.joingen.support.operator.Match;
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
import org.apache.flink.configuration.MemorySize;
import org.jspecify.annotations.Nullable;

/**
 * An interval join in which a left row picks one of its matches, once the watermark shows that no better one can come.
 *
 * <p>A key has one cell, whose progress is the watermark at which it was last woken. A marked left row has been answered, and a
 * marked right row has been taken.
 */
public final class SingleMatchOperator<A, B, K, L extends Timed, R extends Timed, O>
        extends CellJoinOperator<A, B, K, L, R, O> {
    private static final long serialVersionUID = 1L;
    private static final long NEVER = Long.MAX_VALUE;

    private final long from;
    private final long to;
    private final long holdBack;
    private final Match match;

    /** How long after its time a left row is answered at the latest, and a right row can no longer be picked. */
    private final long leftLife;

    private final long rightLife;

    public SingleMatchOperator(
            Step<A, B, K, L, R, O> step, long from, long to, long holdBack, @Nullable MemorySize bufferSize) {
        super(step, Timing.instants(), bufferSize);
        this.from = from;
        this.to = to;
        this.holdBack = holdBack;
        this.match = step.logic().match();
        this.leftLife = Math.max(0, to);
        this.rightLife = leftLife - from;
    }

    /** Both ends are inclusive. The output's watermark is held back by as much as a result can be behind the join's. */
    public static <A, B, K, L extends Timed, R extends Timed, O> JoinStreams<A, B, O> join(
            TimedInputs<A, B, K, L, R, O> inputs, Duration from, Duration to, Duration holdBack) {
        return inputs.join(
                "interval",
                new SingleMatchOperator<>(
                        inputs.step(), from.toMillis(), to.toMillis(), holdBack.toMillis(), inputs.bufferSize()));
    }

    @Override
    protected long heldBack(long watermark) {
        return TimestampAdjuster.moved(watermark, -holdBack);
    }

    @Override
    protected void left(K key, L row) {
        store.addLeft(cellFor(key, row.time(), leftLife), row, false);
    }

    @Override
    protected void right(K key, R row) {
        store.addRight(cellFor(key, row.time(), rightLife), row, false);
    }

    private Cell<K, L, R> cellFor(K key, long time, long life) {
        Cell<K, L, R> cell = store.forAdding(key, 0);
        store.schedule(cell, match == Match.LAST ? time + life : time);
        return cell;
    }

    @Override
    protected void wake(Cell<K, L, R> cell, long watermark) {
        SortedRows<L> lefts = cell.left();
        SortedRows<R> rights = cell.right();
        for (int i = alive(lefts, leftLife, cell.progress());
                i < lefts.size() && lefts.get(i).time() <= watermark;
                i++) {
            // Only with first does a row's answer not wait for those before it.
            if (!lefts.get(i).matched() && !answer(cell, lefts.get(i), watermark) && match != Match.FIRST) {
                break;
            }
        }
        int firstLeft = alive(lefts, leftLife, watermark);
        int firstRight = alive(rights, rightLife, watermark);
        for (int i = alive(rights, rightLife, cell.progress()); i < firstRight; i++) {
            if (!rights.get(i).matched()) {
                results.unmatchedRight(
                        cell.key(), rights.get(i).row(), 0, 0, rights.get(i).time());
            }
        }
        long due = Math.min(end(lefts, firstLeft, leftLife), end(rights, firstRight, rightLife));
        if (due == NEVER) {
            store.delete(cell);
            return;
        }
        due = match == Match.LAST ? due : Math.min(due, cell.firstTimeAt(watermark + 1));
        Cell<K, L, R> kept = 2 * (firstLeft + firstRight) >= lefts.size() + rights.size()
                ? rewritten(cell, firstLeft, firstRight)
                : cell;
        kept.progressTo(watermark);
        store.schedule(kept, due);
    }

    /** Returns whether the row's answer is certain by now. */
    private boolean answer(Cell<K, L, R> cell, HeldRow<L> left, long watermark) {
        boolean complete = left.time() + to <= watermark;
        HeldRow<R> right =
                complete || match != Match.LAST ? pick(cell, left, Math.min(watermark, left.time() + to)) : null;
        if (right != null) {
            results.match(cell.key(), left.row(), right.row(), 0, 0, left.time());
            if (match == Match.ONCE) {
                cell.right().markMatched(right);
            }
        } else if (complete) {
            results.unmatchedLeft(cell.key(), left.row(), 0, 0, left.time());
        } else {
            return false;
        }
        cell.left().markMatched(left);
        return true;
    }

    private @Nullable HeldRow<R> pick(Cell<K, L, R> cell, HeldRow<L> left, long latest) {
        int first = cell.right().indexAt(left.time() + from);
        int end = cell.right().indexAt(latest + 1);
        for (int i = first; i < end; i++) {
            HeldRow<R> right = cell.right().get(match == Match.LAST ? first + end - 1 - i : i);
            if (!right.matched() && step.logic().matches(cell.key(), left.row(), right.row())) {
                return right;
            }
        }
        return null;
    }

    /** The index of the first row that outlives the watermark. */
    private static int alive(SortedRows<?> held, long life, long watermark) {
        long through = TimestampAdjuster.moved(watermark, -life);
        return through == Long.MAX_VALUE ? held.size() : held.indexAt(through + 1);
    }

    private static long end(SortedRows<?> held, int index, long life) {
        return index < held.size() ? held.get(index).time() + life : NEVER;
    }

    private Cell<K, L, R> rewritten(Cell<K, L, R> old, int firstLeft, int firstRight) {
        store.delete(old);
        Cell<K, L, R> cell = store.renew(old);
        for (int i = firstLeft; i < old.left().size(); i++) {
            store.addLeft(cell, old.left().get(i).row(), old.left().get(i).matched());
        }
        for (int i = firstRight; i < old.right().size(); i++) {
            store.addRight(cell, old.right().get(i).row(), old.right().get(i).matched());
        }
        return cell;
    }
}
