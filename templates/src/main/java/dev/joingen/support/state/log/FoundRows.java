package dev.joingen.support.state.log;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.time.Timed;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.apache.flink.runtime.operators.sort.IndexedSortable;
import org.apache.flink.runtime.operators.sort.QuickSort;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a store has for one key and window. They stay decoded as far as they fit a budget. Of each further one, the list keeps about
 * 32 bytes, and decodes it from the store whenever it is asked for.
 */
public final class FoundRows<T extends Timed> extends AbstractList<T> {
    private static final int USUAL_CAPACITY = 1 << 10;

    // The numbers that the list has for each row.
    private static final int TIME = 0;
    private static final int ARRIVAL = 1;
    private static final int ADDRESS = 2;
    private static final int NUMBERS = 3;

    private final ToLongFunction<T> footprint;
    private final long budget;
    private final Sortable sortable = new Sortable();
    private long[] numbers = new long[NUMBERS * USUAL_CAPACITY];
    private int[] nanos = new int[USUAL_CAPACITY];
    private @Nullable Object[] decoded = new Object[USUAL_CAPACITY];
    private @Nullable Decoder<T> store;
    private int size;
    private long bytes;

    interface Decoder<T> {
        T rowAt(long address) throws IOException;
    }

    public FoundRows(ToLongFunction<T> footprint, long budget) {
        this.footprint = footprint;
        this.budget = budget;
    }

    /** All rows of the list must be from one store. */
    void add(T row, long arrival, long address, Decoder<T> from) {
        if (size == nanos.length) {
            resize(2 * size);
        }
        store = from;
        bytes += footprint.applyAsLong(row);
        numbers[NUMBERS * size + TIME] = row.time();
        numbers[NUMBERS * size + ARRIVAL] = arrival;
        numbers[NUMBERS * size + ADDRESS] = address;
        nanos[size] = row.nanosOfMillisecond();
        decoded[size++] = bytes <= budget ? row : null;
    }

    private void resize(int capacity) {
        numbers = Arrays.copyOf(numbers, NUMBERS * capacity);
        nanos = Arrays.copyOf(nanos, capacity);
        decoded = Arrays.copyOf(decoded, capacity);
    }

    /** Sorts the rows by their time, and then by their arrival. */
    public FoundRows<T> inTimeOrder() {
        if (size > 1) {
            new QuickSort().sort(sortable);
        }
        return this;
    }

    /** The time of the last row, or {@link Long#MIN_VALUE} if there is none. */
    public long lastTime() {
        return size == 0 ? Long.MIN_VALUE : numbers[NUMBERS * (size - 1) + TIME];
    }

    @Override
    @SuppressWarnings("unchecked")
    public T get(int index) {
        Object row = decoded[Objects.checkIndex(index, size)];
        try {
            return row != null ? (T) row : requireNonNull(store).rowAt(numbers[NUMBERS * index + ADDRESS]);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void clear() {
        Arrays.fill(decoded, 0, size, null);
        if (size > USUAL_CAPACITY * USUAL_CAPACITY) {
            resize(USUAL_CAPACITY);
        }
        size = 0;
        bytes = 0;
    }

    /** Flink's sorter goes by segments of memory. Here each row is a segment. */
    private final class Sortable implements IndexedSortable {
        @Override
        public int compare(int i, int j) {
            int order = Long.compare(numbers[NUMBERS * i + TIME], numbers[NUMBERS * j + TIME]);
            order = order != 0 ? order : Integer.compare(nanos[i], nanos[j]);
            return order != 0 ? order : Long.compare(numbers[NUMBERS * i + ARRIVAL], numbers[NUMBERS * j + ARRIVAL]);
        }

        @Override
        public int compare(int i, int offsetOfI, int j, int offsetOfJ) {
            return compare(i, j);
        }

        @Override
        public void swap(int i, int j) {
            for (int part = 0; part < NUMBERS; part++) {
                long number = numbers[NUMBERS * i + part];
                numbers[NUMBERS * i + part] = numbers[NUMBERS * j + part];
                numbers[NUMBERS * j + part] = number;
            }
            int nanosOfI = nanos[i];
            nanos[i] = nanos[j];
            nanos[j] = nanosOfI;
            Collections.swap(Arrays.asList(decoded), i, j);
        }

        @Override
        public void swap(int i, int offsetOfI, int j, int offsetOfJ) {
            swap(i, j);
        }

        @Override
        public int size() {
            return size;
        }

        @Override
        public int recordSize() {
            return 1;
        }

        @Override
        public int recordsPerSegment() {
            return 1;
        }
    }
}
