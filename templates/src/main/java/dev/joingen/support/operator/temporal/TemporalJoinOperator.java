package dev.joingen.support.operator.temporal;

import dev.joingen.support.operator.JoinStreams;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.timed.CellJoinOperator;
import dev.joingen.support.operator.timed.TimedInputs;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.cell.Cell;
import dev.joingen.support.state.cell.SortedRows;
import dev.joingen.support.state.log.Timeline;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.Timing;
import java.time.Duration;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.jspecify.annotations.Nullable;

/**
 * Joins each left row with the version of its key that was valid at its time, once the watermark has reached that.
 *
 * <p>The rows of both inputs wait in a {@link Timeline} each, and are then taken in time order. So a key's cell has only its newest few versions,
 * however busy the key is. In state format 1 the rows wait in the cell, whose progress is the time up to which its left rows have been answered.
 */
public final class TemporalJoinOperator<A, B, K, L extends Timed, R extends Timed, O>
        extends CellJoinOperator<A, B, K, L, R, O> {
    private static final long serialVersionUID = 1L;
    private static final long NEVER = Long.MAX_VALUE;

    /** A cell with so many versions drops the outdated ones without waiting for its timer. */
    private static final int MOST_VERSIONS = 16;

    private final @Nullable Duration maxAge;
    private transient Timeline<K, L> waitingLefts;
    private transient Timeline<K, R> waitingVersions;

    public TemporalJoinOperator(Step<A, B, K, L, R, O> step, @Nullable Duration maxAge, BufferSize bufferSize) {
        super(step, Timing.versions(), bufferSize);
        this.maxAge = maxAge;
    }

    /** A version is valid for at most {@code maxAge}, unless that is null. */
    public static <A, B, K, L extends Timed, R extends Timed, O> JoinStreams<A, B, O> join(
            TimedInputs<A, B, K, L, R, O> inputs, @Nullable Duration maxAge) {
        return inputs.join("temporal", new TemporalJoinOperator<>(inputs.step(), maxAge, inputs.claimBuffer()));
    }

    @Override
    public void open() throws Exception {
        super.open();
        waitingLefts = Timeline.open(this, "left", step.left().keptSerializer(), blocks());
        waitingVersions = Timeline.open(this, "right", step.right().keptSerializer(), blocks());
        held.countAlso(() -> waitingLefts.heldRows() + waitingVersions.heldRows());
    }

    @Override
    protected void left(K key, L row) throws Exception {
        waitingLefts.add(key, row, false);
    }

    @Override
    protected void right(K key, R row) throws Exception {
        if (row.time() > clock.watermark()) {
            waitingVersions.add(key, row, false);
        } else {
            addVersion(key, row);
        }
    }

    @Override
    protected void onWatermark(long watermark) throws Exception {
        while (waitingLefts.advance(watermark)) {
            takeVersions(waitingLefts.row().time());
            answer(waitingLefts.key(), waitingLefts.row(), store.find(waitingLefts.key(), 0));
            store.trim();
        }
        takeVersions(watermark);
        waitingLefts.expire(watermark, null);
        waitingVersions.expire(watermark, null);
        super.onWatermark(watermark);
    }

    private void takeVersions(long through) throws Exception {
        while (waitingVersions.advance(through)) {
            K key = waitingVersions.key();
            R version = waitingVersions.row();
            Cell<K, L, R> cell = store.find(key, 0);
            if (cell != null && cell.right().size() >= MOST_VERSIONS) {
                wake(cell, version.time() - 1);
            }
            addVersion(key, version);
            store.trim();
        }
    }

    private void addVersion(K key, R version) throws Exception {
        Cell<K, L, R> cell = store.forAdding(key, 0);
        store.schedule(cell, version.time());
        store.addRight(cell, version);
    }

    private void answer(K key, L left, @Nullable Cell<K, L, R> cell) {
        int valid = cell == null ? -1 : cell.right().indexAfter(left) - 1;
        results.version(
                step.right(),
                key,
                left,
                cell == null || valid < 0 ? null : cell.right().get(valid).row(),
                maxAge);
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        waitingLefts.snapshot();
        waitingVersions.snapshot();
    }

    @Override
    protected void wake(Cell<K, L, R> cell, long watermark) throws Exception {
        SortedRows<L> lefts = cell.left();
        SortedRows<R> versions = cell.right();
        int answered = lefts.indexAt(cell.progress() + 1);
        for (; answered < lefts.size() && lefts.get(answered).time() <= watermark; answered++) {
            answer(cell.key(), lefts.get(answered).row(), cell);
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

    private void rewrite(Cell<K, L, R> old, int firstLeft, int firstVersion, long due) throws Exception {
        store.delete(old);
        if (firstLeft == old.left().size() && firstVersion == old.right().size()) {
            return;
        }
        Cell<K, L, R> cell = store.renew(old);
        store.schedule(cell, due);
        for (int i = firstLeft; i < old.left().size(); i++) {
            store.addLeft(cell, old.left().get(i).row());
        }
        for (int i = firstVersion; i < old.right().size(); i++) {
            store.addRight(cell, old.right().get(i).row());
        }
    }
}
