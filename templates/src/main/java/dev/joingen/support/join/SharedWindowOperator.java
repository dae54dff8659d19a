package dev.joingen.support.join;

import dev.joingen.support.state.Cell;
import dev.joingen.support.state.Timed;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.configuration.MemorySize;
import org.jspecify.annotations.Nullable;

/** Joins the results of a window step with a further input, in the same windows. A cell is one window, named by its end. */
final class SharedWindowOperator<A, B, K, L extends Timed, R extends Timed, O> extends JoinOperator<A, B, K, L, R, O> {
    private static final long serialVersionUID = 1L;

    private final Windows windows;

    SharedWindowOperator(Step<A, B, K, L, R, O> step, Windows windows, @Nullable MemorySize bufferSize) {
        super(step, Timing.shared(windows), bufferSize);
        this.windows = windows;
    }

    @Override
    void left(K key, L row) {
        store.addLeft(cellFor(key, row.time() + 1), row, false);
    }

    @Override
    void right(K key, R row) {
        windows.alone(row.time(), (start, end, stamp) -> store.addRight(cellFor(key, end), row, false));
    }

    private Cell<K, L, R> cellFor(K key, long end) {
        Cell<K, L, R> cell = store.forAdding(key, end);
        store.schedule(cell, end - 1);
        return cell;
    }

    @Override
    void wake(Cell<K, L, R> cell, long watermark) {
        long end = cell.bucket();
        List<L> lefts = new ArrayList<>();
        List<R> rights = new ArrayList<>();
        cell.left().copyTo(lefts, Long.MIN_VALUE, end);
        cell.right().copyTo(rights, Long.MIN_VALUE, end);
        store.delete(cell);
        results.window(cell.key(), lefts, rights, windows.start(end), end, end - 1);
    }
}
