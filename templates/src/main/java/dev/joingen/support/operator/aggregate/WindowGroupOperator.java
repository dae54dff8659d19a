package dev.joingen.support.operator.aggregate;

import dev.joingen.support.operator.WindowFiring;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.cell.Cell;
import dev.joingen.support.state.cell.CellWindows;
import dev.joingen.support.state.cell.SortedRows;
import dev.joingen.support.time.Windows;
import java.util.List;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/** Groups in tumbling, sliding and cumulative windows. A row is folded once, however many windows it is in. */
final class WindowGroupOperator<K, A, O> extends TimedGroupOperator<K, A, O> {
    private static final long serialVersionUID = 1L;

    private final Windows windows;
    private transient CellWindows<K, Partial<A>, Partial<A>> cells;
    private transient WindowFiring firing;

    WindowGroupOperator(String name, Fold<?, K, A, O> fold, Windows windows, BufferSize bufferSize) {
        super(name, fold, bufferSize);
        this.windows = windows;
    }

    @Override
    public void open() throws Exception {
        super.open();
        cells = new CellWindows<>(
                store, windows, (key, partials, none, start, end) -> emitWindow(key, partials, start, end));
        firing = new WindowFiring(
                getProcessingTimeService(), this::wakeDue, watermark -> output.emitWatermark(new Watermark(watermark)));
    }

    @Override
    void add(K key, Partial<A> partial) throws Exception {
        requireOnTime(partial, windows.firstDue(partial.time()));
        addTo(cells.cellFor(key, partial.time()), partial);
    }

    @Override
    void wake(Cell<K, Partial<A>, Partial<A>> cell) throws Exception {
        if (windows.areCumulative()) {
            wakeCumulative(cell);
        } else {
            cells.wake(cell, reached);
        }
    }

    /** The cell's first partial is the running total of the windows that are out, so each slice is merged once. */
    private void wakeCumulative(Cell<K, Partial<A>, Partial<A>> cell) throws Exception {
        long end = windows.end(Math.max(cell.progress(), cell.firstTime()));
        if (end - 1 > reached) {
            store.schedule(cell, end - 1);
            return;
        }
        store.delete(cell);
        long start = windows.start(end);
        long emitted = end;
        SortedRows<Partial<A>> partials = cell.left();
        Partial<A> total = partials.get(0).row();
        int next = 1;
        for (; end - 1 <= reached && windows.start(end) == start; end = windows.end(end)) {
            for (; next < partials.size() && partials.get(next).time() < end; next++) {
                total.merge(partials.get(next).row(), fold);
            }
            emitWindow(cell.key(), List.of(total), start, end);
            emitted = end;
        }
        if (windows.start(end) == start) {
            Cell<K, Partial<A>, Partial<A>> rest = store.renew(cell);
            rest.progressTo(emitted);
            store.addLeft(rest, total);
            for (; next < partials.size(); next++) {
                store.addLeft(rest, partials.get(next).row());
            }
            store.schedule(rest, end - 1);
        }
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
