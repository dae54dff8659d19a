package dev.joingen.support.state;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** State on the heap, by key and bucket, and bounded in bytes. What has not been used since a sweep last came by is evicted. */
public final class Buffer<K, E extends BufferEntry<K>> {
    private final long capacity;
    private final SavedCellFilter saved;
    private final BufferIndex<K, E> entries = new BufferIndex<>();
    private int hand;
    private long footprint;

    /** Every bucket up to {@code restoredThrough} may be in the state backend. */
    public Buffer(long bytes, long restoredThrough) {
        this.capacity = bytes - bytes / 8;
        this.saved = new SavedCellFilter(bytes / 8, restoredThrough);
    }

    public @Nullable E get(K key, long bucket) {
        E entry = entries.get(key, bucket);
        if (entry != null) {
            entry.used = true;
        }
        return entry;
    }

    public void add(E entry, long bytes) {
        entries.add(entry);
        grow(entry, bytes);
    }

    public void grow(E entry, long bytes) {
        entry.footprint += bytes;
        footprint += bytes;
    }

    public void remove(E entry) {
        entries.remove(entry);
        footprint -= entry.footprint;
    }

    /** Whether the buffer has outgrown its bound, with so many more bytes that its owner keeps for the entries. */
    public boolean overflows(long more) {
        return footprint + more > capacity;
    }

    /** Removes an eighth, and as much more as is needed to fit. The owner must save them. */
    public List<E> evict(long more) {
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

    public void forEach(Consumer<E> action) {
        for (int seat = 0; seat < entries.seats(); seat++) {
            E entry = entries.at(seat);
            if (entry != null) {
                action.accept(entry);
            }
        }
    }

    public void markSaved(K key, long bucket) {
        saved.add(key, bucket);
    }

    /** After a restore of state whose only bucket is 0, reads which keys it has, so that the backend is not asked for every new one. */
    public void learnSavedKeys(Supplier<Stream<K>> keysInBackend) {
        if (saved.greatestBucket() == 0) {
            try (Stream<K> keys = keysInBackend.get()) {
                saved.learnAll(keys.iterator());
            }
        }
    }

    /** If not, the state backend need not be asked. */
    public boolean mayBeSaved(K key, long bucket) {
        return saved.mayContain(key, bucket);
    }

    public long greatestSavedBucket() {
        return saved.greatestBucket();
    }

    public long bytes() {
        return footprint;
    }
}
