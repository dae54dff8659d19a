package dev.joingen.support.operator.unbounded;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.operator.changelog.StoredRow;
import dev.joingen.support.state.BufferEntry;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One key's rows on one side, as far as the buffer has them. */
final class BufferedRows<K, S> extends BufferEntry<K> {
    /** Up to this many entries are searched, and more get an index. */
    private static final int FEW = 8;

    /** A row by its name, or the knowledge that there is none. */
    static final class Entry<S> {
        final Object name;
        private final int hash;
        private int place;

        @Nullable
        StoredRow<S> stored;

        /** Whether the state backend has something else. */
        boolean changed;

        private Entry(Object name, int place) {
            this.name = name;
            this.hash = name.hashCode();
            this.place = place;
        }
    }

    /** Most keys have one row, and each object on the way to it costs a miss of the processor's cache. */
    private @Nullable Entry<S> first;

    private @Nullable Entry<S> @Nullable [] others;
    private int size;

    /** Whether the state backend may hold rows of this key. */
    final boolean saved;

    /** Whether all of those are among the entries. */
    boolean complete;

    private @Nullable Map<Object, Entry<S>> index;

    BufferedRows(K key, boolean saved) {
        super(key, 0);
        this.saved = saved;
        this.complete = !saved;
    }

    int size() {
        return size;
    }

    Entry<S> entry(int place) {
        return requireNonNull(place == 0 ? first : requireNonNull(others)[place]);
    }

    @SuppressWarnings("ReferenceEquality")
    @Nullable
    Entry<S> find(Object name) {
        if (index != null) {
            return index.get(name);
        }
        int hash = name.hashCode();
        for (int i = 0; i < size; i++) {
            Entry<S> entry = entry(i);
            if (entry.hash == hash && (entry.name == name || entry.name.equals(name))) {
                return entry;
            }
        }
        return null;
    }

    Entry<S> add(Object name) {
        Entry<S> entry = new Entry<>(name, size++);
        set(entry.place, entry);
        if (index != null) {
            index.put(name, entry);
        } else if (size > FEW) {
            index = IntStream.range(0, size)
                    .mapToObj(this::entry)
                    .collect(Collectors.toMap(one -> one.name, one -> one));
        }
        return entry;
    }

    void remove(Entry<S> entry) {
        Entry<S> last = entry(--size);
        last.place = entry.place;
        set(entry.place, last);
        set(size, null);
        if (index != null) {
            index.remove(entry.name);
        }
    }

    @SuppressWarnings("unchecked")
    private void set(int place, @Nullable Entry<S> entry) {
        if (place == 0) {
            first = entry;
            return;
        }
        if (others == null) {
            others = (Entry<S>[]) new Entry<?>[4];
        } else if (place == others.length) {
            others = Arrays.copyOf(others, 2 * place);
        }
        others[place] = entry;
    }
}
