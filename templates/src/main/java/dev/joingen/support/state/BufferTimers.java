package dev.joingen.support.state;

import dev.joingen.support.time.Timed;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The buffer's own timers. Many cells are due at the same millisecond, so only those times are kept in order. */
final class BufferTimers<K, L extends Timed, R extends Timed> {
    private static final int SLOT_BYTES = 160;
    private static final int RECENT = 1 << 14;

    private final TreeMap<Long, Slot<K, L, R>> slots = new TreeMap<>();

    /** Finds most slots without a search of the tree. */
    @SuppressWarnings("unchecked")
    private final @Nullable Slot<K, L, R>[] recent = (Slot<K, L, R>[]) new Slot<?, ?, ?>[RECENT];

    private @Nullable Slot<K, L, R> first;

    /** The cells that are due at one time. */
    static final class Slot<K, L extends Timed, R extends Timed> {
        final long time;
        private final List<Cell<K, L, R>> cells = new ArrayList<>(8);

        private Slot(long time) {
            this.time = time;
        }
    }

    void add(Cell<K, L, R> cell, long time) {
        Slot<K, L, R> slot = recent[place(time)];
        if (slot == null || slot.time != time) {
            slot = slots.computeIfAbsent(time, Slot::new);
            recent[place(time)] = slot;
            first = first == null || time < first.time ? slot : first;
        }
        cell.slot = slot;
        cell.place = slot.cells.size();
        slot.cells.add(cell);
    }

    @SuppressWarnings("ReferenceEquality")
    void remove(Cell<K, L, R> cell) {
        Slot<K, L, R> slot = cell.slot;
        if (slot == null) {
            return;
        }
        cell.slot = null;
        Cell<K, L, R> last = slot.cells.remove(slot.cells.size() - 1);
        if (last != cell) {
            last.place = cell.place;
            slot.cells.set(cell.place, last);
        } else if (slot.cells.isEmpty()) {
            slots.remove(slot.time);
            recent[place(slot.time)] = null;
            if (slot == first) {
                first = slots.isEmpty() ? null : slots.firstEntry().getValue();
            }
        }
    }

    /** Removes and returns a cell that is due, if there is one. */
    @Nullable
    Cell<K, L, R> poll(long watermark) {
        if (first == null || first.time > watermark) {
            return null;
        }
        Cell<K, L, R> cell = first.cells.get(first.cells.size() - 1);
        remove(cell);
        return cell;
    }

    long bytes() {
        return (long) SLOT_BYTES * slots.size();
    }

    private static int place(long time) {
        return (int) (time ^ (time >>> 14)) & (RECENT - 1);
    }
}
