package dev.joingen.support.state.log;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.state.KeyedEntry;
import dev.joingen.support.time.Timed;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BooleanSupplier;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.jspecify.annotations.Nullable;

/**
 * The rows that one input of a join holds until their time expires. They are appended to {@link Entries} and read only from there. Keyed state
 * gets them in pages, which only a restore reads. No row has a timer, a write or a deletion of its own. A subclass is a way to find them.
 */
public abstract class RowLog<K, T extends Timed> implements Store {
    final Entries<KeyedEntry<K, T>> entries;
    private final SavedLog<K, KeyedEntry<K, T>> saved;
    private final long stretchBytes;

    /** All that are closed, from the oldest on. */
    private final Deque<Stretch> stretches = new ArrayDeque<>();

    private final PendingEntries unexpired;
    private Stretch open;
    private long expiredThrough = Long.MIN_VALUE;
    private long heldRows;

    /** Whether any row has had digits below a millisecond. */
    boolean hasFineTimes;

    /** The number of rows, including those that have expired and are not dropped yet. */
    private long allRows;

    /** Takes a row that has expired without a mark. It may search another log. */
    public interface Unmatched<K, T> {
        void accept(K key, T row) throws Exception;
    }

    RowLog(AbstractStreamOperator<?> operator, String name, TypeSerializer<T> rows, BlockPool blocks) throws Exception {
        TypeSerializer<KeyedEntry<K, T>> serializer =
                KeyedEntry.serializer(operator.<K>getKeyedStateBackend().getKeySerializer(), rows);
        this.entries = new Entries<>(blocks, serializer);
        this.saved =
                new SavedLog<>(operator, name, serializer, KeyedEntry::key, entries, SavedLog.Mark.MATCHED, blocks);
        this.unexpired = new PendingEntries(entries);
        this.stretchBytes = blocks.size() / 4;
        this.open = new Stretch(entries.end());
    }

    /** Reads the rows that keyed state has, once the subclass is ready for them. */
    final void restore() throws Exception {
        saved.restore(this::restoreRow, this::closeStretch);
    }

    private long restoreRow(KeyedEntry<K, T> entry, boolean matched, long expiredThrough) throws IOException {
        T row = requireNonNull(entry.value());
        return row.time() > expiredThrough ? append(entry.key(), row, matched) : Entries.NONE;
    }

    void onAdded(long at) {}

    void onClosed(Stretch stretch) {}

    void onExpired(long at) {}

    void onCountChanged(long count) throws IOException {}

    /** Entries have been copied to the end, and dropped where they were. */
    void onMoved() throws IOException {}

    /** Whether entries must stay in their order of arrival, so that compaction moves either all of them or none. */
    boolean keepsArrivalOrder() {
        return false;
    }

    /** The row's time must not have expired. */
    public final void add(K key, T row, boolean matched) throws Exception {
        if (saved.wouldLose(row.time())) {
            // The restored pages go, and their times of expiry with them.
            closeStretch();
            move(entries.end());
            forgetMoved();
        }
        append(key, row, matched);
        if (saved.isBehind()) {
            save();
        }
    }

    private long append(K key, T row, boolean matched) throws IOException {
        long at = entries.append(KeyedEntry.of(key, row), key.hashCode(), row.time(), matched);
        hasFineTimes |= row.nanosOfMillisecond() != 0;
        heldRows++;
        enter(at);
        return at;
    }

    private void enter(long at) throws IOException {
        onAdded(at);
        onCountChanged(++allRows);
        open.count(entries.time(at));
        if (entries.end() - open.start >= stretchBytes) {
            closeStretch();
        }
    }

    final void closeStretchIfAnyThrough(long time) {
        if (open.leastTime <= time) {
            closeStretch();
        }
    }

    private void closeStretch() {
        if (open.rows > 0) {
            open.end = entries.end();
            stretches.add(open);
            unexpired.add(open);
            onClosed(open);
            open = new Stretch(entries.end());
        }
    }

    final Iterable<Stretch> closedStretches() {
        return stretches;
    }

    final void markMatched(long at) {
        if (!entries.isMarked(at)) {
            entries.mark(at);
            saved.noteMark(at);
        }
    }

    final boolean hasExpired(long at) {
        return entries.time(at) <= expiredThrough;
    }

    /** The time through which about this many further rows would expire. The estimate assumes that rows arrive roughly in time order. */
    public final long timeOfNext(long rows) {
        long left = rows;
        for (Stretch stretch : stretches) {
            if (stretch.greatestTime > expiredThrough) {
                left -= stretch.rows;
                if (left <= 0) {
                    return stretch.greatestTime;
                }
            }
        }
        return Long.MAX_VALUE;
    }

    /** Ends the rows up to and including this time. Those that have not matched go to the consumer, if there is one. */
    public final void expire(long through, @Nullable Unmatched<K, T> unmatched) throws Exception {
        if (through <= expiredThrough) {
            return;
        }
        expiredThrough = through;
        closeStretchIfAnyThrough(through);
        unexpired.removeThrough(through, at -> end(at, unmatched));
        dropExpired();
        moveSurvivorsWhile(this::isMostlyExpired);
        onCountChanged(allRows);
    }

    private void end(long at, @Nullable Unmatched<K, T> unmatched) throws Exception {
        heldRows--;
        onExpired(at);
        if (unmatched != null && !entries.isMarked(at)) {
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

    /** Compacts the log. It drops rows only from its start, so one row that is dated far ahead would keep all that came after it. */
    private void moveSurvivorsWhile(BooleanSupplier wasteful) throws Exception {
        if (!wasteful.getAsBoolean()) {
            return;
        }
        while (wasteful.getAsBoolean()) {
            closeStretch();
            // A restore must not find a row in both places, so all that were saved together are moved together.
            move(keepsArrivalOrder() ? entries.end() : saved.endOfOldestPagesOr(entries.start()));
            dropExpired();
        }
        forgetMoved();
    }

    private void forgetMoved() throws IOException {
        unexpired.removeBelow(entries.start());
        onMoved();
    }

    /** Copies the rows that have not expired to the end, from the oldest stretch and on up to the address, and drops those stretches. */
    private void move(long until) throws Exception {
        while (!stretches.isEmpty()) {
            Stretch oldest = stretches.remove();
            for (long at = oldest.start; at < oldest.end; at = entries.after(at)) {
                if (!hasExpired(at)) {
                    enter(entries.appendCopyOf(at));
                }
            }
            drop(oldest);
            if (entries.start() >= until) {
                break;
            }
        }
    }

    /**
     * Completes keyed state, for a checkpoint. A small log first sheds its expired rows, if they are most of its pages. A large one does that only
     * as its rows expire, since a barrier must not wait for all of it to be written again.
     */
    @Override
    public final void snapshot() throws Exception {
        if (entries.end() - entries.start() <= SavedLog.MOST_UNSAVED_BYTES) {
            moveSurvivorsWhile(() -> saved.rowsInPages() > 2 * heldRows);
        }
        save();
        saved.writeExpiry(expiredThrough);
    }

    private void save() throws Exception {
        closeStretch();
        for (Stretch stretch : stretches) {
            if (stretch.end - saved.end() >= SavedLog.MOST_UNSAVED_BYTES) {
                saved.writePages(stretch.end, expiredThrough);
            }
        }
        saved.writePages(entries.end(), expiredThrough);
    }

    public final long heldRows() {
        return heldRows;
    }

    final T rowAt(long at) throws IOException {
        return requireNonNull(entries.decode(at).value());
    }
}
