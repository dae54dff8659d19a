package dev.joingen.support.operator.temporal;

import dev.joingen.support.operator.JoinStreams;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.timed.CellJoinOperator;
import dev.joingen.support.operator.timed.TimedInputs;
import dev.joingen.support.state.Cell;
import dev.joingen.support.state.SortedRows;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.Timing;
import java.time.Duration;
import org.apache.flink.configuration.MemorySize;
import org.jspecify.annotations.Nullable;

/**
 * Joins each left row with the version of its key that was valid at its time, once the watermark has reached that.
 *
 * <p>A key has one cell, whose progress is the time up to which left rows have been answered. The cell is written anew
 * when half of it is no longer needed, so that a busy key costs a constant for each row.
 */
public final class TemporalJoinOperator<A, B, K, L extends Timed, R extends Timed, O>
        extends CellJoinOperator<A, B, K, L, R, O> {
    private static final long serialVersionUID = 1L;
    private static final long NEVER = Long.MAX_VALUE;

    private final @Nullable Duration maxAge;

    public TemporalJoinOperator(
            Step<A, B, K, L, R, O> step, @Nullable Duration maxAge, @Nullable MemorySize bufferSize) {
        super(step, Timing.versions(), bufferSize);
        this.maxAge = maxAge;
    }

    /** A version is valid for at most {@code maxAge}, unless that is null. */
    public static <A, B, K, L extends Timed, R extends Timed, O> JoinStreams<A, B, O> join(
            TimedInputs<A, B, K, L, R, O> inputs, @Nullable Duration maxAge) {
        return inputs.join("temporal", new TemporalJoinOperator<>(inputs.step(), maxAge, inputs.bufferSize()));
    }

    @Override
    protected void left(K key, L row) {
        store.addLeft(cellFor(key, row.time()), row, false);
    }

    @Override
    protected void right(K key, R row) {
        store.addRight(cellFor(key, row.time()), row, false);
    }

    private Cell<K, L, R> cellFor(K key, long due) {
        Cell<K, L, R> cell = store.forAdding(key, 0);
        store.schedule(cell, due);
        return cell;
    }

    @Override
    protected void wake(Cell<K, L, R> cell, long watermark) {
        SortedRows<L> lefts = cell.left();
        SortedRows<R> versions = cell.right();
        int answered = lefts.indexAt(cell.progress() + 1);
        for (; answered < lefts.size() && lefts.get(answered).time() <= watermark; answered++) {
            L left = lefts.get(answered).row();
            int valid = versions.indexAt(left.time() + 1) - 1;
            results.version(
                    step.right(),
                    cell.key(),
                    left,
                    valid < 0 ? null : versions.get(valid).row(),
                    maxAge);
        }
        if (watermark == Long.MAX_VALUE) {
            store.delete(cell);
            return;
        }
        cell.progressTo(watermark);
        int future = versions.indexAt(watermark + 1);
        long expiry =
                maxAge == null || future == 0 ? NEVER : versions.get(future - 1).time() + maxAge.toMillis();
        // The current version stays even if it is a deletion, or an older one that comes late would take its place.
        int outdated = expiry <= watermark ? future : Math.max(0, future - 1);
        long due = Math.min(cell.firstTimeAt(watermark + 1), expiry > watermark ? expiry : NEVER);
        int unneeded = answered + outdated;
        if (unneeded > 0 && (due == NEVER || 2 * unneeded >= lefts.size() + versions.size())) {
            rewrite(cell, answered, outdated, due);
        } else if (due != NEVER) {
            store.schedule(cell, due);
        }
    }

    private void rewrite(Cell<K, L, R> old, int firstLeft, int firstVersion, long due) {
        store.delete(old);
        if (firstLeft == old.left().size() && firstVersion == old.right().size()) {
            return;
        }
        Cell<K, L, R> cell = store.renew(old);
        store.schedule(cell, due);
        for (int i = firstLeft; i < old.left().size(); i++) {
            store.addLeft(cell, old.left().get(i).row(), false);
        }
        for (int i = firstVersion; i < old.right().size(); i++) {
            store.addRight(cell, old.right().get(i).row(), false);
        }
    }
}
