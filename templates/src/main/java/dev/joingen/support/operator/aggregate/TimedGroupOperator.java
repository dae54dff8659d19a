package dev.joingen.support.operator.aggregate;

import dev.joingen.support.DataException;
import dev.joingen.support.Rejects;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.cell.Cell;
import dev.joingen.support.state.cell.SortedRows;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;

/** Groups in windows of event time. A cell has one partial for each slice, and a further one for each time that it has left the buffer. */
abstract class TimedGroupOperator<K, A, O> extends GroupOperator<K, A, O, O> {
    private static final long serialVersionUID = 1L;

    /** A spilled cell gets a further partial each time it returns to the buffer. Compacting it on one return in this many bounds its size. */
    private static final int RETURNS_PER_MERGE = 16;

    TimedGroupOperator(String name, Fold<?, K, A, O> fold, BufferSize bufferSize) {
        super(name, fold, bufferSize);
    }

    /** Adds the partial to the cell, which has been scheduled already. */
    final void addTo(Cell<K, Partial<A>, Partial<A>> cell, Partial<A> partial) throws Exception {
        SortedRows<Partial<A>> partials = cell.left();
        int last = partials.indexAt(partial.time() + 1) - 1;
        if (last >= 0
                && partials.get(last).time() == partial.time()
                && !partials.get(last).isSaved()) {
            merge(cell, partials.get(last).row(), partial);
        } else {
            store.addLeft(cell, partial);
            if (cell.isSaved() && ThreadLocalRandom.current().nextInt(RETURNS_PER_MERGE) == 0) {
                compact(Objects.requireNonNull(store.find(cell.key(), cell.bucket())));
            }
        }
    }

    /** Writes the cell anew, with one partial for each slice. */
    private void compact(Cell<K, Partial<A>, Partial<A>> old) throws Exception {
        long due = old.due();
        store.delete(old);
        Cell<K, Partial<A>, Partial<A>> cell = store.renew(old);
        cell.progressTo(old.progress());
        Partial<A> previous = null;
        for (int i = 0; i < old.left().size(); i++) {
            Partial<A> partial = old.left().get(i).row();
            if (previous != null && previous.time() == partial.time()) {
                merge(cell, previous, partial);
            } else {
                store.addLeft(cell, partial);
                previous = partial;
            }
        }
        store.schedule(cell, due);
    }

    /** Fails the job if a result that the partial belongs to may have been emitted. The plan holds watermarks back so that none has. */
    final void requireOnTime(Partial<A> partial, long due) {
        if (due <= reached) {
            throw new IllegalStateException("a row of " + name + " at " + Instant.ofEpochMilli(partial.first)
                    + " is behind the watermark, " + Instant.ofEpochMilli(reached));
        }
    }

    /** Emits a window's results, at its last millisecond. There is at least one partial. */
    final void emitWindow(K key, List<Partial<A>> partials, long start, long end) {
        A whole = partials.get(0).accumulator;
        if (partials.size() > 1) {
            whole = fold.create();
            for (Partial<A> partial : partials) {
                fold.merge(whole, partial.accumulator);
            }
        }
        List<O> results;
        try {
            results = fold.results(key, whole, start, end);
        } catch (DataException e) {
            Rejects.take(e);
            return;
        }
        for (O result : results) {
            emit(result, end - 1);
        }
    }
}
