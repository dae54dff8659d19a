package dev.joingen.support.operator.window;

import dev.joingen.support.operator.JoinStreams;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.timed.TimedInputs;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.cell.Cell;
import dev.joingen.support.time.SharedWindows;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.Windows;
import java.util.ArrayList;
import java.util.List;

/** Joins the results of a window step with a further input, in the same windows. A cell is one window, named by its end. */
public final class SharedWindowJoinOperator<A, B, K, L extends Timed, R extends Timed, O>
        extends FixedWindowJoinOperator<A, B, K, L, R, O> {
    private static final long serialVersionUID = 1L;

    private final Windows windows;

    public SharedWindowJoinOperator(Step<A, B, K, L, R, O> step, Windows windows, BufferSize bufferSize) {
        super(step, new SharedWindows(windows), bufferSize);
        this.windows = windows;
    }

    public static <A, B, K, L extends Timed, R extends Timed, O> JoinStreams<A, B, O> join(
            TimedInputs<A, B, K, L, R, O> inputs, Windows windows) {
        return inputs.join("window", new SharedWindowJoinOperator<>(inputs.step(), windows, inputs.claimBuffer()));
    }

    @Override
    protected void left(K key, L row) throws Exception {
        store.addLeft(cellFor(key, row.time() + 1), row);
    }

    @Override
    protected void right(K key, R row) throws Exception {
        for (long end = windows.end(row.time()); windows.start(end) <= row.time(); end = windows.end(end)) {
            store.addRight(cellFor(key, end), row);
        }
    }

    private Cell<K, L, R> cellFor(K key, long end) throws Exception {
        Cell<K, L, R> cell = store.forAdding(key, end);
        store.schedule(cell, end - 1);
        return cell;
    }

    @Override
    protected void wake(Cell<K, L, R> cell, long watermark) throws Exception {
        long end = cell.bucket();
        List<L> lefts = new ArrayList<>();
        List<R> rights = new ArrayList<>();
        cell.left().copyTo(lefts, Long.MIN_VALUE, end);
        cell.right().copyTo(rights, Long.MIN_VALUE, end);
        store.delete(cell);
        results.window(cell.key(), lefts, rights, windows.start(end), end, end - 1);
    }
}
