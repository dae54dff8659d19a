package dev.joingen.support.state.cell;

import dev.joingen.support.state.Chunk;
import dev.joingen.support.time.Timed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one key in one bucket of time: the unit that is buffered, saved, woken by a timer and deleted. */
public final class Cell<K, L extends Timed, R extends Timed> extends BufferEntry<K> {
    static final long NEVER = Long.MAX_VALUE;

    private SortedRows<L> left = SortedRows.empty();
    private SortedRows<R> right = SortedRows.empty();
    private long progress = Long.MIN_VALUE;

    /** Whether the table may hold chunks of this cell. */
    boolean saved;

    /** Whether all of those chunks are in memory. Rows can be added without reading them. */
    boolean complete;

    /** Whether the table has yet to learn of the cell, or of its progress. */
    boolean changed;

    /** The cell's place among the buffer's timers. */
    BufferTimers.@Nullable Slot<K, L, R> slot;

    int place;
    long due = NEVER;

    Cell(K key, long bucket, boolean saved) {
        super(key, bucket);
        this.saved = saved;
        this.complete = !saved;
    }

    /** Whether the table may hold a part of this cell. */
    public boolean isSaved() {
        return saved;
    }

    public SortedRows<L> left() {
        return left;
    }

    public SortedRows<R> right() {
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

    /** When the buffer's timers will wake it, or {@link Long#MAX_VALUE}. */
    public long due() {
        return due;
    }

    void addLeft(L row) {
        left = left.with(row);
    }

    void addRight(R row) {
        right = right.with(row);
    }

    boolean hasChanges() {
        return changed || left.changed() || right.changed();
    }

    /** What the table lacks, if anything. */
    @Nullable
    Chunk<L, R> changes() {
        return hasChanges() ? Chunk.of(left.unsaved(), right.unsaved(), progress) : null;
    }

    int size() {
        return left.size() + right.size();
    }

    /** All that the cell has, to replace what the table has of it. */
    Chunk<L, R> whole() {
        left.markUnsaved();
        right.markUnsaved();
        return Chunk.of(left.unsaved(), right.unsaved(), progress);
    }

    void markUnsaved() {
        left.markUnsaved();
        right.markUnsaved();
        saved = false;
        changed = true;
    }

    void markSaved() {
        left.markSaved();
        right.markSaved();
        saved = true;
        changed = false;
    }

    void restore(List<Chunk<L, R>> chunks) {
        left = left.after(chunks, Chunk::left);
        right = right.after(chunks, Chunk::right);
        for (Chunk<L, R> chunk : chunks) {
            progress = Math.max(progress, chunk.progress());
        }
    }
}
