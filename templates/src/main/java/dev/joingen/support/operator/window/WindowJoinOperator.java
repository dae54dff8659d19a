package dev.joingen.support.operator.window;

import dev.joingen.support.operator.JoinStreams;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.WindowFiring;
import dev.joingen.support.operator.WindowTimers;
import dev.joingen.support.operator.timed.TimedInputs;
import dev.joingen.support.operator.timed.TimedJoinOperator;
import dev.joingen.support.released.SavedCells;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.log.FoundRows;
import dev.joingen.support.state.log.WindowedLog;
import dev.joingen.support.time.SharedWindows;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.Timing;
import dev.joingen.support.time.Watermarks;
import dev.joingen.support.time.Windows;
import org.apache.flink.api.common.typeutils.base.BooleanSerializer;

/**
 * Joins in tumbling, sliding and cumulative windows, one key at a time. A row is stored once, however many windows it is in. Its key gets a
 * timer for its first window. When that fires, the key gets one for the next window, if any of its rows is in that too.
 */
public final class WindowJoinOperator<A, B, K, L extends Timed, R extends Timed, O>
        extends TimedJoinOperator<A, B, K, L, R, O> {
    private static final long serialVersionUID = 1L;

    private final Windows windows;

    /** Whether the left rows are the results of a step in the same windows. Each is then in one window, and has its last millisecond. */
    private final boolean sharesWindows;

    private transient WindowedLog<K, L> lefts;
    private transient WindowedLog<K, R> rights;
    private transient WindowTimers<K, Boolean> timers;
    private transient WindowFiring firing;

    public WindowJoinOperator(Step<A, B, K, L, R, O> step, Windows windows, BufferSize bufferSize) {
        this(step, windows, windows, bufferSize);
    }

    private WindowJoinOperator(Step<A, B, K, L, R, O> step, Timing timing, Windows windows, BufferSize bufferSize) {
        super(step, timing, bufferSize);
        this.windows = windows;
        this.sharesWindows = timing.sharesWindows();
    }

    public static <A, B, K, L extends Timed, R extends Timed, O> JoinStreams<A, B, O> join(
            TimedInputs<A, B, K, L, R, O> inputs, Windows windows) {
        return inputs.join("window", new WindowJoinOperator<>(inputs.step(), windows, inputs.claimBuffer()));
    }

    /** For a step that goes on in the windows of the step before it. */
    public static <A, B, K, L extends Timed, R extends Timed, O> JoinStreams<A, B, O> join(
            TimedInputs<A, B, K, L, R, O> inputs, SharedWindows shared) {
        return inputs.join(
                "window", new WindowJoinOperator<>(inputs.step(), shared, shared.windows(), inputs.claimBuffer()));
    }

    @Override
    public void open() throws Exception {
        super.open();
        long forObjects = setAsideForObjects(2);
        lefts = checkpointed(
                new WindowedLog<>(this, "left", step.left().keptSerializer(), windows, blocks(), forObjects / 8));
        rights = checkpointed(
                new WindowedLog<>(this, "right", step.right().keptSerializer(), windows, blocks(), forObjects / 4));
        timers = new WindowTimers<>(this, BooleanSerializer.INSTANCE, nothing -> 0, forObjects / 2);
        reportHeldRows(() -> lefts.heldRows() + rights.heldRows());
        firing = new WindowFiring(getProcessingTimeService(), this::fire, output);
        output = FiringOutput.finishingBeforeAStatus(firing, output);
        if (restoresRelease()) {
            SavedCells<K, L, R> cells = new SavedCells<>(
                    this, step.left().keptSerializer(), step.right().keptSerializer(), blocks());
            cells.drain(cell -> restore(cell, sharesWindows ? cell.bucket() : cells.firstOpenWindow(cell, windows)));
        }
    }

    /** In shared windows, a cell was one window, and each had a copy of a right row. The copy in its last window is the one that is kept. */
    private void restore(SavedCells.Cell<K, L, R> cell, long firstOpenWindow) throws Exception {
        for (L row : cell.lefts()) {
            lefts.add(cell.key(), row, false);
            expectUnlessOver(cell.key(), row, Math.max(firstOpenWindow, firstWindowOfLeft(row)));
        }
        for (R row : cell.rights()) {
            if (!sharesWindows || windows.start(windows.end(firstOpenWindow)) > row.time()) {
                rights.add(cell.key(), row, false);
            }
            expectUnlessOver(cell.key(), row, Math.max(firstOpenWindow, windows.end(row.time())));
        }
    }

    private void expectUnlessOver(K key, Timed row, long end) throws Exception {
        if (windows.start(end) <= row.time()) {
            expect(key, end);
        }
    }

    private long firstWindowOfLeft(L row) {
        return sharesWindows ? row.time() + 1 : windows.end(row.time());
    }

    @Override
    protected void left(K key, L row) throws Exception {
        lefts.add(key, row, false);
        expect(key, firstWindowOfLeft(row));
    }

    @Override
    protected void right(K key, R row) throws Exception {
        rights.add(key, row, false);
        expect(key, windows.end(row.time()));
    }

    private void expect(K key, long end) throws Exception {
        if (timers.get(key, end) == null) {
            timers.add(key, end, true);
        }
    }

    @Override
    protected void onWatermark(long watermark) throws Exception {
        firing.advance(watermark);
    }

    private boolean fire(long mostRows) throws Exception {
        long watermark = clock.watermark();
        if (!timers.fire(watermark, mostRows, (key, end, nothing) -> emitWindow(key, end))) {
            return false;
        }
        long needless = Watermarks.isTime(watermark) ? windows.start(windows.end(watermark + 1)) - 1 : watermark;
        lefts.expire(sharesWindows ? watermark : needless, null);
        rights.expire(needless, null);
        return true;
    }

    /** Returns how many rows the key has in the window. */
    private int emitWindow(K key, long end) throws Exception {
        long start = windows.start(end);
        FoundRows<L> leftRows = lefts.find(key, sharesWindows ? end - 1 : start, end);
        FoundRows<R> rightRows = rights.find(key, start, end);
        results.window(key, leftRows, rightRows, start, end, end - 1);
        long next = windows.end(end);
        if (Math.max(sharesWindows ? Long.MIN_VALUE : leftRows.lastTime(), rightRows.lastTime())
                >= windows.start(next)) {
            expect(key, next);
        }
        return leftRows.size() + rightRows.size();
    }
}
