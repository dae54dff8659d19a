package dev.joingen.support.state.cell;

import dev.joingen.support.state.Chunk;
import dev.joingen.support.time.Timed;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** One input's rows in a cell, in time order. Rows of equal time stay in their order of arrival. */
public final class SortedRows<T extends Timed> {
    /** A row that belongs further back than this is appended, and the rows are sorted when they are next read. */
    private static final int FURTHEST_INSERT = 4_096;

    private static final Comparator<HeldRow<?>> BY_TIME = Comparator.<HeldRow<?>>comparingLong(HeldRow::time)
            .thenComparingInt(held -> held.row().nanosOfMillisecond());

    /** Shared, and never changed: adding a row to it returns a new instance. */
    private static final SortedRows<Timed> EMPTY = new SortedRows<>(0);

    private HeldRow<T>[] rows;
    private int size;
    private boolean sorted = true;

    private boolean changed;

    @SuppressWarnings("unchecked")
    private SortedRows(int capacity) {
        rows = (HeldRow<T>[]) new HeldRow<?>[capacity];
    }

    @SuppressWarnings("unchecked")
    static <T extends Timed> SortedRows<T> empty() {
        return (SortedRows<T>) EMPTY;
    }

    public int size() {
        return size;
    }

    public HeldRow<T> get(int index) {
        sort();
        return rows[index];
    }

    /** The index of the first row at or after the time, or the size if there is none. */
    public int indexAt(long time) {
        sort();
        int low = 0;
        int high = size;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (rows[middle].time() < time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The index of the first row that is later than this one, or the size if there is none. */
    public int indexAfter(Timed row) {
        sort();
        int low = 0;
        int high = size;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (Timed.isAfter(rows[middle].row(), row)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** Adds the rows with times in {@code [start, end)} to the list. */
    public void copyTo(List<T> list, long start, long end) {
        for (int i = indexAt(start); i < size && rows[i].time() < end; i++) {
            list.add(rows[i].row());
        }
    }

    long firstTimeAt(long time) {
        int index = indexAt(time);
        return index < size ? rows[index].time() : Long.MAX_VALUE;
    }

    long lastTime() {
        return size == 0 ? Long.MIN_VALUE : get(size - 1).time();
    }

    /** Adds the row. Returns this instance, or a new one if this is the shared empty one. */
    SortedRows<T> with(T row) {
        SortedRows<T> grown = size == 0 ? new SortedRows<>(2) : this;
        grown.insert(new HeldRow<>(row));
        grown.changed = true;
        return grown;
    }

    private void insert(HeldRow<T> held) {
        if (size == rows.length) {
            rows = Arrays.copyOf(rows, 2 * size);
        }
        int index = size;
        if (sorted && size > 0 && Timed.isAfter(rows[size - 1].row(), held.row())) {
            int place = indexAfter(held.row());
            sorted = size - place <= FURTHEST_INSERT;
            index = sorted ? place : size;
            System.arraycopy(rows, index, rows, index + 1, size - index);
        }
        rows[index] = held;
        size++;
    }

    boolean changed() {
        return changed;
    }

    /** The rows that the table lacks. */
    List<T> unsaved() {
        if (!changed) {
            return List.of();
        }
        List<T> unsaved = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            if (!rows[i].saved) {
                unsaved.add(rows[i].row());
            }
        }
        return unsaved;
    }

    /** The table now has what {@link #unsaved} gave. */
    void markSaved() {
        for (int i = 0; changed && i < size; i++) {
            rows[i].saved = true;
        }
        changed = false;
    }

    /** Makes {@link #unsaved} give all rows. */
    void markUnsaved() {
        for (int i = 0; i < size; i++) {
            rows[i].saved = false;
            changed = true;
        }
    }

    /** The saved rows, followed by the rows of this instance, which arrived since. */
    <C> SortedRows<T> after(List<C> chunks, Function<C, Chunk.Part<T>> parts) {
        int count = 0;
        for (C chunk : chunks) {
            count += parts.apply(chunk).rows().size();
        }
        if (count == 0) {
            return this;
        }
        SortedRows<T> all = new SortedRows<>(count + size);
        for (C chunk : chunks) {
            all.append(parts.apply(chunk));
        }
        System.arraycopy(rows, 0, all.rows, count, size);

        all.size += size;
        all.sorted = all.size == 1;
        all.changed = changed;
        return all;
    }

    private void append(Chunk.Part<T> part) {
        for (T row : part.rows()) {
            rows[size] = new HeldRow<>(row);
            rows[size++].saved = true;
        }
    }

    private void sort() {
        if (!sorted) {
            Arrays.sort(rows, 0, size, BY_TIME);
            sorted = true;
        }
    }
}
