package dev.joingen.support.operator.window;

import dev.joingen.support.operator.JoinStreams;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.timed.CellJoinOperator;
import dev.joingen.support.operator.timed.TimedInputs;
import dev.joingen.support.state.Cell;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.Windows;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.configuration.MemorySize;
import org.jspecify.annotations.Nullable;

/**
 * Joins in tumbling, sliding and cumulative windows.
 *
 * <p>A cell emits the windows that start in its bucket, and its progress is the end of the last one emitted.
 */
public final class WindowJoinOperator<A, B, K, L extends Timed, R extends Timed, O>
        extends CellJoinOperator<A, B, K, L, R, O> {
    private static final long serialVersionUID = 1L;
    private static final long NONE = Long.MAX_VALUE;

    private final Windows windows;
    private transient List<L> lefts;
    private transient List<R> rights;

    public WindowJoinOperator(Step<A, B, K, L, R, O> step, Windows windows, @Nullable MemorySize bufferSize) {
        super(step, windows, bufferSize);
        this.windows = windows;
    }

    public static <A, B, K, L extends Timed, R extends Timed, O> JoinStreams<A, B, O> join(
            TimedInputs<A, B, K, L, R, O> inputs, Windows windows) {
        return inputs.join("window", new WindowJoinOperator<>(inputs.step(), windows, inputs.bufferSize()));
    }

    @Override
    public void open() throws Exception {
        super.open();
        lefts = new ArrayList<>();
        rights = new ArrayList<>();
    }

    @Override
    protected void left(K key, L row) {
        store.addLeft(cellFor(key, row.time()), row, false);
    }

    @Override
    protected void right(K key, R row) {
        store.addRight(cellFor(key, row.time()), row, false);
    }

    private Cell<K, L, R> cellFor(K key, long time) {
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

    @Override
    protected void wake(Cell<K, L, R> cell, long watermark) throws Exception {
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
            results.window(cell.key(), lefts, rights, start, end, end - 1);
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
