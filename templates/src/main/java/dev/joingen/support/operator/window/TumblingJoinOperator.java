package dev.joingen.support.operator.window;

import dev.joingen.support.operator.JoinStreams;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.WindowFiring;
import dev.joingen.support.operator.timed.TimedInputs;
import dev.joingen.support.operator.timed.TimedJoinOperator;
import dev.joingen.support.released.ReleasedCells;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.log.FoundRows;
import dev.joingen.support.state.log.RepeatedSearch;
import dev.joingen.support.state.log.SearchableLog;
import dev.joingen.support.state.log.Timeline;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.Watermarks;
import dev.joingen.support.time.Windows;
import java.io.IOException;
import java.util.List;

/**
 * Joins in windows that do not overlap, without {@code match}. When a window is due, each of its left rows looks for partners among the right
 * ones, and then those expire. So a key's rows need not fit in the heap. A left row's mark says that its results have been emitted.
 */
public final class TumblingJoinOperator<A, B, K, L extends Timed, R extends Timed, O>
        extends TimedJoinOperator<A, B, K, L, R, O> {
    private static final long serialVersionUID = 1L;

    private final Windows windows;

    private transient Timeline<K, L> lefts;
    private transient SearchableLog<K, R> rights;
    private transient RepeatedSearch<K, R> partners;
    private transient FoundRows<R> partnersToFold;
    private transient WindowFiring firing;

    /** The window of the row at hand. */
    private transient long start;

    private transient long end;

    public TumblingJoinOperator(Step<A, B, K, L, R, O> step, Windows windows, BufferSize bufferSize) {
        super(step, windows, bufferSize);
        this.windows = windows;
    }

    public static <A, B, K, L extends Timed, R extends Timed, O> JoinStreams<A, B, O> join(
            TimedInputs<A, B, K, L, R, O> inputs, Windows windows) {
        return inputs.join("window", new TumblingJoinOperator<>(inputs.step(), windows, inputs.claimBuffer()));
    }

    @Override
    public void open() throws Exception {
        super.open();
        long forPartners = setAsideForObjects(1);
        lefts = checkpointed(Timeline.open(this, "left", step.left().keptSerializer(), blocks()));
        rights = checkpointed(new SearchableLog<>(this, "right", step.right().keptSerializer(), windows, blocks()));
        partners = new RepeatedSearch<>(rights, step.right().keptSerializer()::footprint, forPartners);
        partnersToFold = new FoundRows<>(step.right().keptSerializer()::footprint, forPartners);
        reportHeldRows(() -> lefts.heldRows() + rights.heldRows());
        blocks().reportAlso(partners::keptBytes);
        firing = new WindowFiring(getProcessingTimeService(), this::fire, output);
        output = FiringOutput.finishingBeforeAStatus(firing, output);
        if (restoresRelease()) {
            ReleasedCells.moveRows(
                    this,
                    new ReleasedCells.LogTarget<>(lefts, step.left().keptSerializer(), 0),
                    new ReleasedCells.LogTarget<>(rights, step.right().keptSerializer(), 0));
        }
    }

    @Override
    protected void left(K key, L row) throws Exception {
        lefts.add(key, row, false);
    }

    @Override
    protected void right(K key, R row) throws Exception {
        rights.add(key, row, false);
    }

    @Override
    protected void onWatermark(long watermark) throws Exception {
        firing.advance(watermark);
    }

    /** Emits windows that are due, until about so many rows have been looked at. Returns whether that was all. */
    private boolean fire(long mostRows) throws Exception {
        long watermark = clock.watermark();
        long through = Watermarks.isTime(watermark) ? windows.lastBoundary(watermark + 1) - 1 : watermark;
        return pairLefts(through, mostRows) && expireRights(through, mostRows);
    }

    private boolean pairLefts(long through, long mostRows) throws Exception {
        for (long rows = 0; lefts.advance(through); ) {
            rows += 1 + pair(lefts.key(), lefts.row());
            if (mostRows != Long.MAX_VALUE) {
                lefts.markMatched();
            }
            if (rows >= mostRows) {
                lefts.expire(lefts.row().time() - 1, null);
                return false;
            }
        }
        lefts.expire(through, null);
        partners.forget();
        return true;
    }

    private boolean expireRights(long through, long mostRows) throws Exception {
        long next = Math.min(through, rights.timeOfNext(mostRows));
        rights.expire(next, step.type().emitsUnmatchedRight() ? this::unmatchedRight : null);
        return next == through;
    }

    /** Emits all results of a left row. Returns how many rows it was compared with. */
    private int pair(K key, L left) throws IOException {
        enterWindowOf(left.time());
        partners.begin(key, start, end - 1);
        if (step.logic().foldsPartners()) {
            return fold(key, left);
        }
        boolean matched = false;
        int candidates = 0;
        for (R right = partners.next(); right != null; right = partners.next()) {
            candidates++;
            if (step.logic().matches(key, left, right)) {
                results.match(key, left, right, start, end, end - 1);
                if (!step.type().emitsPairs()) {
                    return candidates;
                }
                if (step.type().emitsUnmatchedRight()) {
                    partners.markMatched();
                }
                matched = true;
            }
        }
        if (!matched) {
            results.unmatchedLeft(key, left, start, end, end - 1);
        }
        return compared(key, candidates);
    }

    private int fold(K key, L left) throws IOException {
        partnersToFold.clear();
        partners.addRestTo(partnersToFold);
        results.window(key, List.of(left), partnersToFold, start, end, end - 1);
        return compared(key, partnersToFold.size());
    }

    private int compared(K key, int candidates) {
        busyKeys.onWindow(key, partners.searches(), candidates);
        busyKeys.onCompared(key, candidates);
        return candidates;
    }

    private void unmatchedRight(K key, R row) {
        enterWindowOf(row.time());
        results.unmatchedRight(key, row, start, end, end - 1);
    }

    private void enterWindowOf(long time) {
        if (time < start || time >= end) {
            end = windows.end(time);
            start = windows.start(end);
        }
    }
}
