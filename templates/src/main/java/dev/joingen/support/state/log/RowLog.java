package dev.joingen.support.state.log;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.state.KeyedEntry;
import dev.joingen.support.time.Timed;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.BiConsumer;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.jspecify.annotations.Nullable;

/**
 * The rows that one input of a join holds, found by key and time, and expired by time. They are appended to {@link Entries} and read only
 * from there. Keyed state gets them in pages, which only a restore reads. No row has a timer, a write or a deletion of its own.
 */
public final class RowLog<K, T extends Timed> {
    /** The most that keyed state lags behind, and so about the most that a checkpoint has to write at its barrier. */
    private static final long MOST_UNSAVED_BYTES = 16 << 20;

    private final Entries<K, T> entries;
    private final Chains chains;
    private final SavedLog<K, T> saved;
    private final long stretchBytes;
    private final long unsavedBytes;

    /** All that are closed, from the oldest on. */
    private final Deque<Stretch> stretches = new ArrayDeque<>();

    /** Those of which no row has expired yet. Once one has, the others are among the {@link #due} entries. */
    private final Queue<Stretch> untouched =
            new PriorityQueue<>(Comparator.comparingLong(stretch -> stretch.leastTime));

    private final DueEntries due = new DueEntries();
    private Stretch open;
    private long expiredThrough = Long.MIN_VALUE;
    private long heldRows;

    /** With those that have expired, and are not dropped yet. */
    private long allRows;

    /** Entries that follow each other, and are dropped together. */
    private static final class Stretch {
        final long start;
        long end;
        int rows;
        long leastTime = Long.MAX_VALUE;
        long greatestTime = Long.MIN_VALUE;

        Stretch(long start) {
            this.start = start;
        }
    }

    /**
     * Opens the log, with the rows that the operator's keyed state has under this name.
     *
     * @param widestSearch how many milliseconds a search spans at most; keyed state does not depend on it
     */
    public RowLog(
            AbstractStreamOperator<?> operator, String name, TypeSerializer<T> rows, long widestSearch, Blocks blocks)
            throws Exception {
        TypeSerializer<KeyedEntry<K, T>> serializer =
                KeyedEntry.serializer(operator.<K>getKeyedStateBackend().getKeySerializer(), rows);
        this.entries = new Entries<>(blocks, serializer);
        this.chains = new Chains(blocks, entries, widestSearch);
        this.saved = new SavedLog<>(operator, name, serializer, entries);
        this.stretchBytes = blocks.size() / 4;
        this.unsavedBytes = Math.max(blocks.size(), Math.min(MOST_UNSAVED_BYTES, blocks.budget() / 4));
        this.open = new Stretch(entries.end());
        saved.restore(this::append, this::closeStretch);
    }

    /** The row's time must not have expired. */
    public void add(K key, T row, boolean matched) throws Exception {
        append(key, row, matched);
        if (saved.lag() > unsavedBytes) {
            save();
        }
    }

    private long append(K key, T row, boolean matched) throws IOException {
        long at = entries.append(key, row, matched);
        heldRows++;
        enter(at);
        return at;
    }

    private void enter(long at) throws IOException {
        chains.add(at);
        chains.fit(++allRows);
        open.rows++;
        open.leastTime = Math.min(open.leastTime, entries.time(at));
        open.greatestTime = Math.max(open.greatestTime, entries.time(at));
        if (entries.end() - open.start >= stretchBytes) {
            closeStretch();
        }
    }

    private void closeStretch() {
        if (open.rows > 0) {
            open.end = entries.end();
            stretches.add(open);
            untouched.add(open);
            open = new Stretch(entries.end());
        }
    }

    /** For one search at a time, during which no row is added or expires. */
    public Search<K, T> newSearch() {
        return new Search<>(entries, chains, saved);
    }

    /** Ends the rows up to and including this time. Those that have not matched go to the consumer, if there is one. */
    public void expire(long through, @Nullable BiConsumer<K, T> unmatched) throws Exception {
        if (through <= expiredThrough) {
            return;
        }
        expiredThrough = through;
        if (open.leastTime <= through) {
            closeStretch();
        }
        while (!untouched.isEmpty() && untouched.element().leastTime <= through) {
            Stretch stretch = untouched.remove();
            for (long at = stretch.start; at < stretch.end; at = entries.after(at)) {
                if (entries.time(at) <= through) {
                    end(at, unmatched);
                } else {
                    due.add(entries.time(at), at);
                }
            }
        }
        while (due.hasAnyThrough(through)) {
            end(due.removeEarliest(), unmatched);
        }
        dropExpired();
        if (isMostlyExpired()) {
            moveSurvivors();
        }
        chains.fit(allRows);
    }

    private void end(long at, @Nullable BiConsumer<K, T> unmatched) throws IOException {
        heldRows--;
        if (unmatched != null && !entries.hasMatched(at)) {
            KeyedEntry<K, T> entry = entries.decode(at);
            unmatched.accept(entry.key(), requireNonNull(entry.value()));
        }
    }

    private void dropExpired() throws Exception {
        while (!stretches.isEmpty() && stretches.element().greatestTime <= expiredThrough) {
            drop(stretches.remove());
        }
    }

    private void drop(Stretch oldest) throws Exception {
        allRows -= oldest.rows;
        entries.dropBelow(oldest.end);
        saved.dropBelow(oldest.end);
    }

    private boolean isMostlyExpired() {
        return allRows > 2 * heldRows + stretchBytes / 8;
    }

    /** One row that is dated far ahead would keep all that came after it, so it is moved to the end. */
    private void moveSurvivors() throws Exception {
        while (isMostlyExpired()) {
            // A restore must not find a row in both places, so all that were saved together are moved together.
            long until = saved.endOfPagesAt(entries.start());
            do {
                Stretch oldest = stretches.remove();
                for (long at = oldest.start; at < oldest.end; at = entries.after(at)) {
                    if (entries.time(at) > expiredThrough) {
                        enter(entries.appendCopyOf(at));
                    }
                }
                drop(oldest);
            } while (entries.start() < until);
            dropExpired();
        }
        untouched.removeIf(stretch -> stretch.start < entries.start());
        due.removeBelow(entries.start());
    }

    /** Completes keyed state, for a checkpoint. */
    public void snapshot() throws Exception {
        save();
        saved.writeExpiry(expiredThrough);
    }

    private void save() throws Exception {
        closeStretch();
        for (Stretch stretch : stretches) {
            if (stretch.end - saved.end() >= MOST_UNSAVED_BYTES) {
                saved.writePages(stretch.end, expiredThrough);
            }
        }
        saved.writePages(entries.end(), expiredThrough);
    }

    public long heldRows() {
        return heldRows;
    }
}
