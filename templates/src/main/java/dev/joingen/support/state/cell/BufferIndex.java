package dev.joingen.support.state.cell;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A hash table of a buffer's entries. A {@code HashMap} would need two more objects for each, and would store references at random
 * places of a large array, each of which the garbage collector must then look at. Here only numbers are stored at random. The
 * entries stand in a ring, about in their order of arrival.
 */
final class BufferIndex<K, E extends BufferEntry<K>> {
    /** Open addressing. A slot has an entry's hash and its place in the ring plus one, or else 0. */
    private long[] slots = new long[128];

    @SuppressWarnings("unchecked")
    private @Nullable E[] ring = (E[]) new BufferEntry<?>[64];

    private int size;
    private int newest = -1;

    @Nullable
    E get(K key, long bucket) {
        int hash = BufferEntry.hash(key, bucket);
        for (int i = home(hash); slots[i] != 0; i = home(i + 1)) {
            if (hashIn(slots[i]) == hash) {
                E entry = requireNonNull(ring[(int) slots[i] - 1]);
                if (entry.bucket() == bucket && entry.key().equals(key)) {
                    return entry;
                }
            }
        }
        return null;
    }

    /** There must be none with its key and bucket. */
    void add(E entry) {
        if (++size > ring.length - ring.length / 4) {
            grow();
        }
        do {
            newest = after(newest);
        } while (ring[newest] != null);
        ring[newest] = entry;
        entry.seat = newest;
        file(slotOf(entry));
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        newest = ring.length - 1;
        ring = Arrays.copyOf(ring, 2 * ring.length);
        for (long slot : old) {
            if (slot != 0) {
                file(slot);
            }
        }
    }

    private void file(long slot) {
        int i = home(hashIn(slot));
        while (slots[i] != 0) {
            i = home(i + 1);
        }
        slots[i] = slot;
    }

    void remove(BufferEntry<K> entry) {
        long own = slotOf(entry);
        int gap = home(entry.hash);
        while (slots[gap] != own) {
            if (slots[gap] == 0) {
                throw new IllegalStateException("the entry is not in the buffer");
            }
            gap = home(gap + 1);
        }
        // A search ends at an empty slot, so each slot that is behind the gap and belongs before it moves up.
        for (int i = home(gap + 1); slots[i] != 0; i = home(i + 1)) {
            if (home(i - hashIn(slots[i])) >= home(i - gap)) {
                slots[gap] = slots[i];
                gap = i;
            }
        }
        slots[gap] = 0;
        ring[entry.seat] = null;
        size--;
    }

    boolean isEmpty() {
        return size == 0;
    }

    /** How many places the ring has. An entry keeps its place. */
    int seats() {
        return ring.length;
    }

    @Nullable
    E at(int seat) {
        return ring[seat];
    }

    int after(int seat) {
        return (seat + 1) & (ring.length - 1);
    }

    private int home(int hash) {
        return hash & (slots.length - 1);
    }

    private static long slotOf(BufferEntry<?> entry) {
        return ((long) entry.hash << 32) | (entry.seat + 1L);
    }

    private static int hashIn(long slot) {
        return (int) (slot >> 32);
    }
}
