package dev.joingen.support.state.cell;

import dev.joingen.support.time.Timed;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The buffer's own timers. Cells that are due at about the same time share a slot, and only the slots are kept in order. Those of a slot
 * that the watermark has reached, but not passed, move to slots of their exact times.
 */
final class BufferTimers<K, L extends Timed, R extends Timed> {
    private static final int SLOT_BYTES = 160;
    private static final int RECENT = 1 << 14;

    /** A slot is 64 milliseconds wide. */
    private static final int WIDTH_BITS = 6;

    private final TreeMap<Long, Slot<K, L, R>> slots = new TreeMap<>();

    /** Finds most slots without a search of the tree. */
    @SuppressWarnings("unchecked")
    private final @Nullable Slot<K, L, R>[] recent = (Slot<K, L, R>[]) new Slot<?, ?, ?>[RECENT];

    private @Nullable Slot<K, L, R> first;

    private long polled = Long.MIN_VALUE;

    /** Cells that are due at this time, or soon after it. */
    static final class Slot<K, L extends Timed, R extends Timed> {
        final long time;
        private final List<Cell<K, L, R>> cells = new ArrayList<>(8);

        private Slot(long time) {
            this.time = time;
        }
    }

    void add(Cell<K, L, R> cell, long due) {
        long rounded = due >> WIDTH_BITS << WIDTH_BITS;
        long time = rounded > polled ? rounded : due;
        Slot<K, L, R> slot = recent[place(time)];
        if (slot == null || slot.time != time) {
            slot = slots.computeIfAbsent(time, Slot::new);
            recent[place(time)] = slot;
            first = first == null || time < first.time ? slot : first;
        }
        cell.slot = slot;
        cell.due = due;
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
        cell.due = Cell.NEVER;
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
        polled = Math.max(polled, watermark);
        while (first != null && first.time <= watermark) {
            Cell<K, L, R> cell = first.cells.get(first.cells.size() - 1);
            long due = cell.due;
            remove(cell);
            if (due <= watermark) {
                return cell;
            }
            add(cell, due);
        }
        return null;
    }

    long bytes() {
        return (long) SLOT_BYTES * slots.size();
    }

    private static int place(long time) {
        return (int) (time ^ (time >>> WIDTH_BITS)) & (RECENT - 1);
    }
}
