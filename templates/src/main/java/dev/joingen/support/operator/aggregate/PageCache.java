package dev.joingen.support.operator.aggregate;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.expr.PagePointer;
import dev.joingen.support.state.log.BlockPool;
import dev.joingen.support.state.log.Table;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;

/** The pages of {@code ValueTrees}: as objects while they are in use, and else in a {@link Table}. */
final class PageCache<K, A> {
    private record Place<K>(K key, int page) {}

    private static final class Cached<A> {
        final A page;
        final long bytes;
        boolean changed;

        Cached(A page, long bytes) {
            this.page = page;
            this.bytes = bytes;
        }
    }

    private final Fold<?, K, A, ?> fold;
    private final Table<K, String, A> table;
    private final long budget;

    /** From the least recently used on. */
    private final Map<Place<K>, Cached<A>> cached = new LinkedHashMap<>(16, 0.75f, true);

    private long bytes;

    PageCache(AbstractStreamOperator<?> operator, Fold<?, K, A, ?> fold, long budget, BlockPool blocks)
            throws Exception {
        this.fold = fold;
        this.table = Table.withoutNames(operator, "pages", fold.accumulatorSerializer(), blocks);
        this.budget = budget;
    }

    /** The page, which the caller may change until the next {@link #trim}. */
    A forChanging(K key, int number) throws Exception {
        Place<K> place = new Place<>(key, number);
        Cached<A> known = cached.get(place);
        if (known == null) {
            known = admit(place, requireNonNull(table.get(key, number, "")).value());
        }
        known.changed = true;
        return known.page;
    }

    /** Returns the new page's number. It is drawn at random, since a counter would have to survive a rescale. */
    int add(K key, A page) throws Exception {
        Place<K> place;
        do {
            place = new Place<>(key, ThreadLocalRandom.current().nextInt(PagePointer.MOST_PAGES));
        } while (cached.containsKey(place) || table.hasAny(key, place.page()));
        fold.measureAgain(page);
        admit(place, page).changed = true;
        return place.page();
    }

    /** A page can double before it is split. */
    private Cached<A> admit(Place<K> place, A page) {
        Cached<A> admitted = new Cached<>(page, 2 * fold.footprint(page));
        cached.put(place, admitted);
        bytes += admitted.bytes;
        return admitted;
    }

    void delete(K key, int number) throws Exception {
        Cached<A> known = cached.remove(new Place<>(key, number));
        bytes -= known == null ? 0 : known.bytes;
        table.remove(key, number, "");
    }

    /** Spills pages until the rest fit the budget. */
    void trim() throws Exception {
        while (bytes > budget) {
            Map.Entry<Place<K>, Cached<A>> oldest = cached.entrySet().iterator().next();
            write(oldest.getKey(), oldest.getValue());
            bytes -= oldest.getValue().bytes;
            cached.remove(oldest.getKey());
        }
    }

    /** Completes keyed state, for a checkpoint. */
    void snapshot() throws Exception {
        for (Map.Entry<Place<K>, Cached<A>> one : cached.entrySet()) {
            write(one.getKey(), one.getValue());
        }
        table.snapshot();
    }

    private void write(Place<K> place, Cached<A> known) throws Exception {
        if (known.changed) {
            table.put(place.key(), place.page(), "", 0, known.page);
            known.changed = false;
        }
    }
}
