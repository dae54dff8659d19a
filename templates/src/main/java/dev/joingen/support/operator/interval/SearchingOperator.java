package dev.joingen.support.operator.interval;

import dev.joingen.support.operator.Step;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.log.RowLog;
import dev.joingen.support.state.log.Search;
import dev.joingen.support.state.log.SearchableLog;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.Windows;
import java.time.Duration;

/** What the interval joins share that pair rows as they arrive. Each input has a {@link RowLog}, in which the other looks for partners. */
abstract class SearchingOperator<A, B, K, L extends Timed, R extends Timed, O>
        extends IntervalBoundOperator<A, B, K, L, R, O> {
    private static final long serialVersionUID = 1L;

    transient SearchableLog<K, L> lefts;
    transient SearchableLog<K, R> rights;
    transient Search<K, L> amongLefts;
    transient Search<K, R> amongRights;

    SearchingOperator(Step<A, B, K, L, R, O> step, long from, long to, long holdBack, BufferSize bufferSize) {
        super(step, from, to, holdBack, bufferSize);
    }

    @Override
    public void open() throws Exception {
        super.open();
        Windows buckets = Windows.tumbling(Duration.ofMillis(to - from + 1), Duration.ZERO);
        lefts = new SearchableLog<>(this, "left", step.left().keptSerializer(), buckets, blocks());
        rights = new SearchableLog<>(this, "right", step.right().keptSerializer(), buckets, blocks());
        amongLefts = lefts.newSearch();
        amongRights = rights.newSearch();
        onLogsOpened(0, 0);
    }

    @Override
    protected final RowLog<K, L> lefts() {
        return lefts;
    }

    @Override
    protected final RowLog<K, R> rights() {
        return rights;
    }
}
