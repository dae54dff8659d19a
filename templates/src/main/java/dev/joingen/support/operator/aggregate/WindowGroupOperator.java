package dev.joingen.support.operator.aggregate;

import dev.joingen.support.operator.WindowFiring;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.cell.Cell;
import dev.joingen.support.state.cell.CellWindows;
import dev.joingen.support.time.Windows;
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
        cells.wake(cell, reached);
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
