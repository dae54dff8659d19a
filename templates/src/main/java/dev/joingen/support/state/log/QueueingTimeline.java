package dev.joingen.support.state.log;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.state.KeyedEntry;
import dev.joingen.support.time.Timed;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.jspecify.annotations.Nullable;

/**
 * A timeline whose rows can wait in a queue for their key. They are queued as it advances, so a queue is in time order, and a key's earliest
 * or latest row is found at once, however many it has.
 *
 * <p>A queue is a ring through the entries' headers, and its slot has the earliest entry. Other keys may share it.
 */
public final class QueueingTimeline<K, T extends Timed> extends Timeline<K, T> {
    private static final Entries.Link EARLIER = Entries.Link.FIRST;
    private static final Entries.Link LATER = Entries.Link.SECOND;

    private final Slots earliest;

    /** The search that has begun: what it wants, the entry that it looks at next, and the one that it gave last. */
    private @Nullable K key;

    private int keyHash;
    private long from;
    private long to;
    private boolean forwards;
    private long next;
    private long found;

    /** Opens the log, with the rows that the operator's keyed state has under this name. */
    public QueueingTimeline(AbstractStreamOperator<?> operator, String name, TypeSerializer<T> rows, BlockPool blocks)
            throws Exception {
        super(operator, name, rows, blocks);
        this.earliest = new Slots(blocks);
        restore();
    }

    /** Queues the row that the timeline has advanced to. It leaves the queue when it is taken or expires. */
    public void enqueue() {
        long slot = slotOf(entries.keyHash(current));
        long first = earliest.get(slot);
        if (first == Entries.NONE) {
            earliest.set(slot, current);
            link(current, current);
        } else {
            link(entries.get(first, EARLIER), current);
            link(current, first);
        }
    }

    /** Searches a key's queue from its earliest row on. Both times are inclusive. The rows before the first leave the queue, of any key. */
    public void beginAtEarliest(K wanted, long firstTime, long lastTime) {
        begin(wanted, firstTime, lastTime, true);
        while (next != Entries.NONE && entries.time(next) < firstTime) {
            dequeue(next);
            next = earliest.get(slotOf(keyHash));
        }
    }

    /** Searches a key's queue from its latest row back to the time. */
    public void beginAtLatest(K wanted, long firstTime) {
        begin(wanted, firstTime, Long.MAX_VALUE, false);
        next = next == Entries.NONE ? next : entries.get(next, EARLIER);
    }

    private void begin(K wanted, long firstTime, long lastTime, boolean fromEarliest) {
        key = wanted;
        keyHash = wanted.hashCode();
        from = firstTime;
        to = lastTime;
        forwards = fromEarliest;
        next = earliest.get(slotOf(keyHash));
    }

    /** The search's next row, or null if there are no more. */
    public @Nullable T next() throws IOException {
        while (next != Entries.NONE && entries.time(next) >= from && entries.time(next) <= to) {
            found = next;
            next = neighbour(found);
            KeyedEntry<K, T> entry = entries.keyHash(found) == keyHash ? entries.decode(found) : null;
            if (entry != null && entry.key().equals(key)) {
                return requireNonNull(entry.value());
            }
        }
        return null;
    }

    private long neighbour(long at) {
        long first = earliest.get(slotOf(keyHash));
        if (forwards) {
            long later = entries.get(at, LATER);
            return later == first ? Entries.NONE : later;
        }
        return at == first ? Entries.NONE : entries.get(at, EARLIER);
    }

    /** Marks the row that has just been found as matched, and takes it out of its queue. */
    public void takeFound() {
        markMatched(found);
        dequeue(found);
    }

    private void dequeue(long at) {
        long slot = slotOf(entries.keyHash(at));
        long later = entries.get(at, LATER);
        if (earliest.get(slot) == at) {
            earliest.set(slot, later == at ? Entries.NONE : later);
        }
        link(entries.get(at, EARLIER), later);
        entries.set(at, LATER, Entries.NONE);
    }

    private void link(long earlier, long later) {
        entries.set(earlier, LATER, later);
        entries.set(later, EARLIER, earlier);
    }

    private long slotOf(int hash) {
        return earliest.slotOf(hash, 0);
    }

    @Override
    void onAdded(long at) {
        entries.set(at, LATER, Entries.NONE);
    }

    @Override
    void onExpired(long at) {
        if (entries.get(at, LATER) != Entries.NONE) {
            dequeue(at);
        }
    }

    @Override
    void onCountChanged(long count) throws IOException {
        if (earliest.resizeFor(count)) {
            startOver();
        }
    }

    @Override
    void onMoved() throws IOException {
        earliest.clear();
        startOver();
    }

    @Override
    void startOver() {
        super.startOver();
        for (long at = entries.start(); at < entries.end(); at = entries.after(at)) {
            entries.set(at, LATER, Entries.NONE);
        }
    }
}
