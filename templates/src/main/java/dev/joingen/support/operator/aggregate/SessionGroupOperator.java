package dev.joingen.support.operator.aggregate;

import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.cell.Cell;
import dev.joingen.support.time.TimestampAdjuster;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.streaming.api.watermark.Watermark;

/** Groups in sessions. A cell is one slice, so a session is a run of neighbouring cells, and its last cell emits it. */
final class SessionGroupOperator<K, A, O> extends TimedGroupOperator<K, A, O> {
    private static final long serialVersionUID = 1L;

    private final long gap;

    SessionGroupOperator(String name, Fold<?, K, A, O> fold, long gap, BufferSize bufferSize) {
        super(name, fold, bufferSize);
        this.gap = gap;
    }

    @Override
    void add(K key, Partial<A> partial) throws Exception {
        requireOnTime(partial, partial.first);
        Cell<K, Partial<A>, Partial<A>> cell = store.forAdding(key, Math.floorDiv(partial.time(), gap + 1));
        store.schedule(cell, partial.last + gap);
        addTo(cell, partial);
    }

    @Override
    void wake(Cell<K, Partial<A>, Partial<A>> cell) throws Exception {
        long end = last(cell) + gap;
        if (end > reached) {
            store.schedule(cell, end);
            return;
        }
        Cell<K, Partial<A>, Partial<A>> next = store.find(cell.key(), cell.bucket() + 1);
        if (next == null || first(next) > end) {
            emitSessionEndingIn(cell, end);
        }
    }

    private void emitSessionEndingIn(Cell<K, Partial<A>, Partial<A>> lastCell, long end) throws Exception {
        List<Partial<A>> partials = new ArrayList<>();
        Cell<K, Partial<A>, Partial<A>> cell = lastCell;
        long start;
        do {
            start = first(cell);
            cell.left().copyTo(partials, Long.MIN_VALUE, Long.MAX_VALUE);
            store.delete(cell);
            cell = store.find(cell.key(), cell.bucket() - 1);
        } while (cell != null && last(cell) + gap >= start);
        emitWindow(lastCell.key(), partials, start, end);
    }

    private long first(Cell<K, Partial<A>, Partial<A>> cell) {
        long first = Long.MAX_VALUE;
        for (int i = 0; i < cell.left().size(); i++) {
            first = Math.min(first, cell.left().get(i).row().first);
        }
        return first;
    }

    private long last(Cell<K, Partial<A>, Partial<A>> cell) {
        long last = Long.MIN_VALUE;
        for (int i = 0; i < cell.left().size(); i++) {
            last = Math.max(last, cell.left().get(i).row().last);
        }
        return last;
    }

    /** A session comes out at its end, and its results have the millisecond before that. */
    @Override
    public void processWatermark(Watermark mark) throws Exception {
        reach(mark.getTimestamp());
        output.emitWatermark(new Watermark(TimestampAdjuster.moved(mark.getTimestamp(), -1)));
    }
}
