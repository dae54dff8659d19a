package dev.joingen.support.state.cell;

import dev.joingen.support.time.Timed;
import dev.joingen.support.time.Windows;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fixed windows of a store's cells. A cell is a bucket of {@link Windows}, and emits the windows that start in it. Its progress is the
 * end of the last one emitted.
 */
public final class CellWindows<K, L extends Timed, R extends Timed> {
    private static final long NONE = Long.MAX_VALUE;

    /** Emits one key's window. The lists are reused. */
    public interface Emitter<K, L, R> {
        void window(K key, List<L> lefts, List<R> rights, long start, long end);
    }

    private final CellStore<K, L, R> store;
    private final Windows windows;
    private final Emitter<K, L, R> emitter;
    private final List<L> lefts = new ArrayList<>();
    private final List<R> rights = new ArrayList<>();

    public CellWindows(CellStore<K, L, R> store, Windows windows, Emitter<K, L, R> emitter) {
        this.store = store;
        this.windows = windows;
        this.emitter = emitter;
    }

    /** The cell that a row of this time is to be added to. The row's first window will be emitted when it is due. */
    public Cell<K, L, R> cellFor(K key, long time) throws Exception {
        long bucket = windows.bucket(time);
        long end = windows.end(time);
        if (windows.spanBuckets() && end < windows.firstEnd(bucket)) {
            store.schedule(store.forAdding(key, bucket - 1), end - 1);
            end = windows.firstEnd(bucket);
        }
        Cell<K, L, R> cell = store.forAdding(key, bucket);
        store.schedule(cell, end - 1);
        return cell;
    }

    /** Emits the windows that are due, and then schedules or deletes the cell. */
    public void wake(Cell<K, L, R> cell, long watermark) throws Exception {
        Cell<K, L, R> next = null;
        if (windows.spanBuckets()) {
            // The windows of the bucket before are all due, and need this cell's rows while they are here.
            Cell<K, L, R> previous = store.find(cell.key(), cell.bucket() - 1);
            if (previous != null) {
                emitDue(previous, cell, watermark);
            }
            next = store.find(cell.key(), cell.bucket() + 1);
        }
        long end = emitDue(cell, next, watermark);
        if (end == NONE) {
            store.delete(cell);
        } else {
            store.schedule(cell, end - 1);
        }
    }

    /** Returns the end of the cell's first window that is not due yet. */
    private long emitDue(Cell<K, L, R> cell, @Nullable Cell<K, L, R> next, long watermark) {
        long end = nextEnd(cell, next);
        while (end != NONE && end - 1 <= watermark) {
            long start = windows.start(end);
            cell.left().copyTo(lefts, start, end);
            cell.right().copyTo(rights, start, end);
            if (next != null) {
                next.left().copyTo(lefts, start, end);
                next.right().copyTo(rights, start, end);
            }
            emitter.window(cell.key(), lefts, rights, start, end);
            lefts.clear();
            rights.clear();
            cell.progressTo(end);
            end = nextEnd(cell, next);
        }
        return end;
    }

    /** The end of the cell's next window that has rows. */
    private long nextEnd(Cell<K, L, R> cell, @Nullable Cell<K, L, R> next) {
        long end = cell.progress() == Long.MIN_VALUE ? windows.firstEnd(cell.bucket()) : windows.end(cell.progress());
        long start = windows.start(end);
        long first = Math.min(cell.firstTimeAt(start), next == null ? NONE : next.firstTimeAt(start));
        if (first == NONE) {
            return NONE;
        }
        end = Math.max(end, windows.end(first));
        return windows.bucket(windows.start(end)) == cell.bucket() ? end : NONE;
    }
}
