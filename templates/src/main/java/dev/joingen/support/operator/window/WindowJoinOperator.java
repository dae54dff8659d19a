package dev.joingen.support.operator.window;

import dev.joingen.support.operator.JoinStreams;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.timed.TimedInputs;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.cell.Cell;
import dev.joingen.support.state.cell.CellWindows;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.Windows;

/** Joins in tumbling, sliding and cumulative windows. */
public final class WindowJoinOperator<A, B, K, L extends Timed, R extends Timed, O>
        extends FixedWindowJoinOperator<A, B, K, L, R, O> {
    private static final long serialVersionUID = 1L;

    private final Windows windows;
    private transient CellWindows<K, L, R> cells;

    public WindowJoinOperator(Step<A, B, K, L, R, O> step, Windows windows, BufferSize bufferSize) {
        super(step, windows, bufferSize);
        this.windows = windows;
    }

    public static <A, B, K, L extends Timed, R extends Timed, O> JoinStreams<A, B, O> join(
            TimedInputs<A, B, K, L, R, O> inputs, Windows windows) {
        return inputs.join("window", new WindowJoinOperator<>(inputs.step(), windows, inputs.claimBuffer()));
    }

    @Override
    public void open() throws Exception {
        super.open();
        cells = new CellWindows<>(
                store,
                windows,
                (key, lefts, rights, start, end) -> results.window(key, lefts, rights, start, end, end - 1));
    }

    @Override
    protected void left(K key, L row) throws Exception {
        store.addLeft(cells.cellFor(key, row.time()), row);
    }

    @Override
    protected void right(K key, R row) throws Exception {
        store.addRight(cells.cellFor(key, row.time()), row);
    }

    @Override
    protected void wake(Cell<K, L, R> cell, long watermark) throws Exception {
        cells.wake(cell, watermark);
    }
}
