package dev.joingen.support.state;

import java.util.List;
import org.apache.flink.runtime.state.heap.AbstractHeapPriorityQueueElement;
import org.jspecify.annotations.Nullable;

/** The rows of one key in one bucket of time: the unit that is buffered, saved, woken by a timer and deleted. */
public final class Cell<K, L extends Timed, R extends Timed> extends AbstractHeapPriorityQueueElement {
    static final long NEVER = Long.MAX_VALUE;

    /** What names a cell. */
    record Address<K>(K key, long bucket) {}

    final Address<K> address;
    private final Lane<L> left = new Lane<>();
    private final Lane<R> right = new Lane<>();
    private long progress = Long.MIN_VALUE;

    /** Whether keyed state may hold chunks of this cell. */
    boolean saved;

    /** Whether all of those chunks are in the lanes. Rows can be added without reading them. */
    boolean complete;

    /** Whether keyed state has yet to learn of the cell, or of its progress. */
    boolean changed;

    /** When the cell is due by the buffer's own queue of timers. */
    long due = NEVER;

    /** When it is due by a timer that Flink holds. */
    long savedDue = NEVER;

    long footprint;

    Cell(Address<K> address) {
        this.address = address;
    }

    public K key() {
        return address.key();
    }

    public long bucket() {
        return address.bucket();
    }

    public Lane<L> left() {
        return left;
    }

    public Lane<R> right() {
        return right;
    }

    /** How far the operator has got with this cell. It makes a timer that fires twice harmless. */
    public long progress() {
        return progress;
    }

    public void progressTo(long time) {
        changed |= time > progress;
        progress = Math.max(progress, time);
    }

    /** The time of the first row at or after the given one, or {@link Long#MAX_VALUE}. */
    public long firstTimeAt(long time) {
        return Math.min(left.firstTimeAt(time), right.firstTimeAt(time));
    }

    public long firstTime() {
        return firstTimeAt(Long.MIN_VALUE);
    }

    public long lastTime() {
        return Math.max(left.lastTime(), right.lastTime());
    }

    @Nullable
    Chunk<L, R> takeChanges() {
        if (!changed && !left.changed() && !right.changed()) {
            return null;
        }
        changed = false;
        return new Chunk<>(left.takeChanges(), right.takeChanges(), progress);
    }

    void restore(List<Chunk<L, R>> chunks) {
        left.restore(chunks.stream().map(Chunk::left).toList());
        right.restore(chunks.stream().map(Chunk::right).toList());
        for (Chunk<L, R> chunk : chunks) {
            progress = Math.max(progress, chunk.progress());
        }
    }
}
