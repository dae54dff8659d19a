package dev.joingen.support.state.log;

import dev.joingen.support.serial.RowSerializer;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.Windows;
import java.io.IOException;
import java.time.Duration;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;

/** A log that gives all of a key's rows in a window. It keeps their order of arrival, which decides between rows of one time. */
public final class WindowedLog<K, T extends Timed> extends SearchableLog<K, T> {
    private final Search<K, T> search = newSearch();
    private final FoundRows.Decoder<T> decoder = this::rowAt;
    private final FoundRows<T> found;

    /** Opens the log, with the rows that the operator's keyed state has under this name. The budget is for the decoded rows of one window. */
    public WindowedLog(
            AbstractStreamOperator<?> operator,
            String name,
            RowSerializer<T> rows,
            Windows windows,
            BlockPool blocks,
            long budget)
            throws Exception {
        super(operator, name, rows, Windows.tumbling(Duration.ofMillis(windows.size()), Duration.ZERO), blocks);
        this.found = new FoundRows<>(rows::footprint, budget);
    }

    /** The key's rows with times in {@code [start, end)}, in time order. The list is valid until the log is next used. */
    public FoundRows<T> find(K key, long start, long end) throws IOException {
        found.clear();
        search.begin(key, start, end - 1, false);
        for (T row = search.next(); row != null; row = search.next()) {
            found.add(row, search.address(), search.address(), decoder);
        }
        return found.inTimeOrder();
    }

    @Override
    boolean keepsArrivalOrder() {
        return true;
    }
}
