package dev.joingen.support.state.log;

import dev.joingen.support.time.Timed;
import dev.joingen.support.time.Windows;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;

/** A log whose rows are found by key and time, from the moment that they are added. */
public class SearchableLog<K, T extends Timed> extends RowLog<K, T> {
    private final Chains chains;

    /**
     * Opens the log, with the rows that the operator's keyed state has under this name.
     *
     * @param buckets tumbling windows that are as long as a search; keyed state does not depend on them
     */
    public SearchableLog(
            AbstractStreamOperator<?> operator, String name, TypeSerializer<T> rows, Windows buckets, BlockPool blocks)
            throws Exception {
        super(operator, name, rows, blocks);
        this.chains = new Chains(blocks, entries, buckets);
        restore();
    }

    /** For one search at a time, during which no row is added or expires. */
    public final Search<K, T> newSearch() {
        return new Search<>(this, chains);
    }

    @Override
    final void onAdded(long at) {
        chains.add(at);
    }

    @Override
    final void onCountChanged(long count) throws IOException {
        chains.resizeFor(count);
    }
}
