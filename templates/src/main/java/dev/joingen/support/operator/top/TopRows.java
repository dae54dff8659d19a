package dev.joingen.support.operator.top;

import dev.joingen.support.expr.Multisets;
import dev.joingen.support.operator.aggregate.Fold;
import dev.joingen.support.serial.RowSerializer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.flink.api.common.typeutils.TypeSerializer;

/** Keeps each group's first rows. Where rows can be taken back it keeps all, since any can become one of the first. */
public abstract class TopRows<I, K, O> implements Fold<I, K, Ranking<I>, O> {
    private static final long serialVersionUID = 1L;
    private static final int RANKING_BYTES = 64;
    private static final int ENTRY_BYTES = 40;

    private final int limit;
    private final boolean retracts;
    private final RowSerializer<I> rows;

    protected TopRows(int limit, boolean retracts, RowSerializer<I> rows) {
        this.limit = limit;
        this.retracts = retracts;
        this.rows = rows;
    }

    /** Rows that it does not tell apart give equal results. */
    protected abstract Comparator<I> order();

    /** The first row has the place 1. */
    protected abstract O result(I row, long place, long windowStart, long windowEnd);

    @Override
    public final Ranking<I> create() {
        return new Ranking<>(new TreeMap<>(order()));
    }

    @Override
    public final void add(Ranking<I> ranking, I row, int sign) {
        NavigableMap<I, Long> sorted = ranking.sorted(order());
        if (retracts || sorted.size() < limit || order().compare(row, sorted.lastKey()) <= 0) {
            Multisets.add(sorted, row, sign);
            cut(sorted);
        }
    }

    @Override
    public final void merge(Ranking<I> ranking, Ranking<I> more) {
        NavigableMap<I, Long> sorted = ranking.sorted(order());
        Multisets.merge(sorted, more.copies());
        cut(sorted);
    }

    private void cut(NavigableMap<I, Long> sorted) {
        while (!retracts && sorted.size() > limit) {
            sorted.pollLastEntry();
        }
    }

    @Override
    public final boolean isEmpty(Ranking<I> ranking) {
        return ranking.copies().isEmpty();
    }

    @Override
    public final List<O> results(K key, Ranking<I> ranking, long windowStart, long windowEnd) {
        List<O> first = new ArrayList<>(Math.min(limit, ranking.copies().size()));
        for (Map.Entry<I, Long> entry : ranking.sorted(order()).entrySet()) {

            for (long copy = 0; copy < entry.getValue() && first.size() < limit; copy++) {
                first.add(result(entry.getKey(), first.size() + 1L, windowStart, windowEnd));
            }
            if (first.size() == limit) {
                break;
            }
        }
        return first;
    }

    @Override
    public final List<NavigableMap<?, Long>> pagedValues(Ranking<I> ranking) {
        return retracts ? List.of(ranking.sorted(order())) : List.of();
    }

    @Override
    public final int valuesInResult() {
        return limit;
    }

    /** Any one row stands for all. */
    @Override
    public final long footprint(Ranking<I> ranking) {
        Map<I, Long> copies = ranking.copies();
        return RANKING_BYTES
                + (copies.isEmpty()
                        ? 0
                        : copies.size()
                                * (ENTRY_BYTES
                                        + rows.footprint(
                                                copies.keySet().iterator().next())));
    }

    @Override
    public final TypeSerializer<Ranking<I>> accumulatorSerializer() {
        return new Ranking.Serializer<>(rows);
    }
}
