package dev.joingen.support.state;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * State on the heap, by key and bucket, and bounded in bytes. It is a hash table of its own since a {@code LinkedHashMap}
 * would need two more objects for each entry, and relink them at each look. What has not been used since a sweep of the
 * table last came by is evicted.
 */
public final class Buffer<K, E extends Resident<K>> {
    private final long capacity;
    private final SavedCells saved;
    private @Nullable Resident<K>[] table = newTable(64);
    private int size;
    private int hand;
    private long footprint;

    /** Every bucket up to {@code restoredThrough} may be in the state backend. */
    public Buffer(long bytes, long restoredThrough) {
        this.capacity = bytes - bytes / 8;
        this.saved = new SavedCells(bytes / 8, restoredThrough);
    }

    @SuppressWarnings("unchecked")
    private static <K> @Nullable Resident<K>[] newTable(int length) {
        return (Resident<K>[]) new Resident<?>[length];
    }

    @SuppressWarnings("unchecked")
    public @Nullable E get(K key, long bucket) {
        int hash = Resident.hash(key, bucket);
        for (Resident<K> entry = table[hash & (table.length - 1)]; entry != null; entry = entry.next) {
            if (entry.hash == hash && entry.bucket() == bucket && entry.key().equals(key)) {
                entry.used = true;
                return (E) entry;
            }
        }
        return null;
    }

    public void add(E entry, long bytes) {
        if (++size > table.length / 4) {
            @Nullable Resident<K>[] old = table;
            table = newTable(2 * old.length);
            for (Resident<K> chain : old) {
                while (chain != null) {
                    Resident<K> rest = chain.next;
                    link(chain);
                    chain = rest;
                }
            }
        }
        link(entry);
        grow(entry, bytes);
    }

    private void link(Resident<K> entry) {
        int slot = entry.hash & (table.length - 1);
        entry.next = table[slot];
        table[slot] = entry;
    }

    public void grow(E entry, long bytes) {
        entry.footprint += bytes;
        footprint += bytes;
    }

    @SuppressWarnings("ReferenceEquality")
    public void remove(Resident<K> entry) {
        int slot = entry.hash & (table.length - 1);
        Resident<K> before = requireNonNull(table[slot]);
        if (before == entry) {
            table[slot] = entry.next;
        } else {
            while (before.next != entry) {
                before = requireNonNull(before.next);
            }
            before.next = entry.next;
        }
        // A dead entry in the old generation would keep its young neighbour alive.
        entry.next = null;
        size--;
        footprint -= entry.footprint;
    }

    /** Whether the buffer has outgrown its bound, with so many more bytes that its owner keeps for the entries. */
    public boolean overflows(long more) {
        return footprint + more > capacity;
    }

    /** Removes an eighth, and as much more as is needed to fit. The owner must save them. */
    @SuppressWarnings("unchecked")
    public List<E> evict(long more) {
        List<E> evicted = new ArrayList<>();
        long target = capacity - capacity / 8 - more;
        while (footprint > target && size > 0) {
            hand = (hand + 1) & (table.length - 1);
            for (Resident<K> entry = table[hand]; entry != null; ) {
                Resident<K> rest = entry.next;
                if (!entry.used) {
                    remove(entry);
                    evicted.add((E) entry);
                }
                entry.used = false;
                entry = rest;
            }
        }
        return evicted;
    }

    @SuppressWarnings("unchecked")
    public void forEach(Consumer<E> action) {
        for (Resident<K> chain : table) {
            for (Resident<K> entry = chain; entry != null; entry = entry.next) {
                action.accept((E) entry);
            }
        }
    }

    public void markSaved(K key, long bucket) {
        saved.add(key, bucket);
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
