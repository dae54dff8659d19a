package dev.joingen.support.state.cell;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** State on the heap, by key and bucket, and bounded in bytes. What has not been used since a sweep last came by is evicted. */
final class Buffer<K, E extends BufferEntry<K>> {
    private final long capacity;
    private final BufferIndex<K, E> entries = new BufferIndex<>();
    private int hand;
    private long footprint;

    Buffer(long capacity) {
        this.capacity = capacity;
    }

    @Nullable
    E get(K key, long bucket) {
        E entry = entries.get(key, bucket);
        if (entry != null) {
            entry.used = true;
        }
        return entry;
    }

    void add(E entry, long bytes) {
        entries.add(entry);
        grow(entry, bytes);
    }

    void grow(E entry, long bytes) {
        entry.footprint += bytes;
        footprint += bytes;
    }

    void remove(E entry) {
        entries.remove(entry);
        footprint -= entry.footprint;
    }

    /** Whether the buffer has outgrown its bound, with so many more bytes that its owner keeps for the entries. */
    boolean overflows(long more) {
        return footprint + more > capacity;
    }

    /** Removes an eighth, and as much more as is needed to fit. The owner must save them. */
    List<E> evict(long more) {
        List<E> evicted = new ArrayList<>();
        long target = capacity - capacity / 8 - more;
        for (; footprint > target && !entries.isEmpty(); hand = entries.after(hand)) {
            E entry = entries.at(hand);
            if (entry != null && entry.used) {
                entry.used = false;
            } else if (entry != null) {
                remove(entry);
                evicted.add(entry);
            }
        }
        return evicted;
    }

    void forEach(Consumer<E> action) {
        for (int seat = 0; seat < entries.seats(); seat++) {
            E entry = entries.at(seat);
            if (entry != null) {
                action.accept(entry);
            }
        }
    }

    long bytes() {
        return footprint;
    }
}
