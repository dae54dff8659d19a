package dev.joingen.support.operator.aggregate;

import dev.joingen.support.operator.WindowFiring;
import dev.joingen.support.operator.WindowTimers;
import dev.joingen.support.released.SavedCells;
import dev.joingen.support.row.Footprint;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.time.Windows;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.typeutils.base.ListSerializer;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/**
 * Groups in tumbling, sliding and cumulative windows. A row is folded once, into a partial of its first window. When a window has been emitted, it
 * hands the partials that the next one needs on to that. In cumulative windows they are one running total.
 */
final class WindowGroupOperator<K, A, O> extends GroupOperator<K, A, O, O> {
    private static final long serialVersionUID = 1L;

    private final Windows windows;

    /** A window has one partial for each slice. */
    private transient WindowTimers<K, List<Partial<A>>> open;

    private transient DeferredPartials<K, A> deferred;
    private transient WindowFiring firing;

    WindowGroupOperator(String name, Fold<?, K, A, O> fold, Windows windows, BufferSize bufferSize) {
        super(name, fold, bufferSize);
        this.windows = windows;
    }

    @Override
    public void open() throws Exception {
        super.open();
        open = new WindowTimers<>(
                this,
                new ListSerializer<>(partials()),
                slices -> Footprint.ofList(slices, this::footprint),
                cacheBytes);
        deferred = new DeferredPartials<>(this);
        firing = new WindowFiring(
                getProcessingTimeService(), mostRows -> open.fire(reached, mostRows, this::emitWindow), output);
        reportHeldRows(open::size);
        if (restoresRelease()) {
            SavedCells<K, Partial<A>, Partial<A>> cells = savedCells();
            cells.drain(cell -> restore(cell, cells.firstOpenWindow(cell, windows)));
        }
    }

    private void restore(SavedCells.Cell<K, Partial<A>, Partial<A>> cell, long firstOpenWindow) throws Exception {
        for (Partial<A> partial : cell.lefts()) {
            long end = Math.max(firstOpenWindow, windows.end(partial.slice));
            if (windows.start(end) <= partial.slice) {
                add(cell.key(), end, partial);
            }
        }
    }

    @Override
    void add(K key, Partial<A> partial) throws Exception {
        requireOnTime(partial, windows.firstDue(partial.slice));
        add(key, windows.end(partial.slice), partial);
    }

    private void add(K key, long end, Partial<A> partial) throws Exception {
        if (trees.areInUse() && open.hasEvicted(key, end)) {
            deferred.add(key, end, partial);
            return;
        }
        List<Partial<A>> slices = open.get(key, end);
        if (slices == null) {
            open.add(key, end, new ArrayList<>(List.of(merged(key, null, partial))));
        } else {
            addTo(slices, key, partial);
            open.replace(key, end, slices);
        }
    }

    private void addTo(List<Partial<A>> slices, K key, Partial<A> partial) throws Exception {
        for (Partial<A> own : slices) {
            if (own.slice == partial.slice || windows.areCumulative()) {
                merged(key, own, partial);
                return;
            }
        }
        slices.add(merged(key, null, partial));
    }

    /** Returns how many partials the window has. */
    private int emitWindow(K key, long end, List<Partial<A>> slices) throws Exception {
        for (Partial<A> more = deferred.take(key, end); more != null; more = deferred.take(key, end)) {
            addTo(slices, key, more);
        }
        boolean isOne = slices.size() == 1;
        A whole = isOne ? slices.get(0).accumulator : fold.create();
        for (Partial<A> partial : isOne ? List.<Partial<A>>of() : slices) {
            trees.mergeCopy(key, whole, partial.accumulator);
        }
        for (O result : results(key, whole, windows.start(end), end, true)) {
            emit(result, end - 1);
        }
        if (!isOne) {
            trees.delete(key, whole);
        }
        handOn(key, slices, windows.end(end));
        return slices.size();
    }

    private void handOn(K key, List<Partial<A>> slices, long nextEnd) throws Exception {
        long nextStart = windows.start(nextEnd);
        List<Partial<A>> staying = new ArrayList<>(0);
        for (Partial<A> partial : slices) {
            if (partial.slice >= nextStart) {
                staying.add(partial);
            } else {
                trees.delete(key, partial.accumulator);
            }
        }
        if (staying.isEmpty()) {
            return;
        }
        List<Partial<A>> newer = open.get(key, nextEnd);
        if (newer == null) {
            open.add(key, nextEnd, staying);
            return;
        }
        for (Partial<A> partial : newer) {
            addTo(staying, key, partial);
        }
        open.replace(key, nextEnd, staying);
    }

    @Override
    public void processWatermark(Watermark mark) throws Exception {
        reached = Math.max(reached, mark.getTimestamp());
        firing.advance(reached);
    }

    @Override
    public void processWatermarkStatus(WatermarkStatus status) throws Exception {
        firing.finish();
        super.processWatermarkStatus(status);
    }
}
