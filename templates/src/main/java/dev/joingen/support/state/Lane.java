package dev.joingen.support.state;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** One input's rows in a cell, in time order. Rows of equal time stay in their order of arrival. */
public final class Lane<T extends Timed> {
    /** A row that belongs further back than this is appended, and the lane is sorted when it is next read. */
    private static final int FURTHEST_INSERT = 4_096;

    private static final Comparator<Held<?>> BY_TIME = Comparator.comparingLong(Held::time);

    private final List<Held<T>> rows = new ArrayList<>(0);
    private boolean sorted = true;
    private int saved;
    private boolean changed;

    public int size() {
        return rows.size();
    }

    public Held<T> get(int index) {
        sort();
        return rows.get(index);
    }

    /** The index of the first row at or after the time, or the size if there is none. */
    public int indexAt(long time) {
        sort();
        int low = 0;
        int high = rows.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (rows.get(middle).time() < time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Adds the rows with times in {@code [start, end)} to the list. */
    public void copyTo(List<T> list, long start, long end) {
        for (int i = indexAt(start); i < rows.size() && rows.get(i).time() < end; i++) {
            list.add(rows.get(i).row());
        }
    }

    public void markMatched(Held<T> row) {
        changed |= !row.matched;
        row.matched = true;
    }

    long firstTimeAt(long time) {
        int index = indexAt(time);
        return index < rows.size() ? rows.get(index).time() : Long.MAX_VALUE;
    }

    long lastTime() {
        return rows.isEmpty() ? Long.MIN_VALUE : get(rows.size() - 1).time();
    }

    void add(T row, boolean matched) {
        Held<T> held = new Held<>(row);
        held.matched = matched;
        changed = true;
        int index = rows.size();
        if (sorted && held.time() < lastTime()) {
            int place = indexAt(held.time() + 1);
            sorted = index - place <= FURTHEST_INSERT;
            index = sorted ? place : index;
        }
        rows.add(index, held);
    }

    boolean changed() {
        return changed;
    }

    /** What has changed since the last call: new rows, and marks on any row. */
    Chunk.Part<T> takeChanges() {
        List<T> added = new ArrayList<>();
        List<Integer> marks = new ArrayList<>();
        if (changed) {
            for (Held<T> held : rows) {
                if (held.position == Held.UNSAVED) {
                    held.position = saved + added.size();
                    added.add(held.row());
                }
                if (held.matched && !held.matchSaved) {
                    held.matchSaved = true;
                    marks.add(held.position - saved);
                }
            }
        }
        saved += added.size();
        changed = false;
        return new Chunk.Part<>(List.copyOf(added), List.copyOf(marks));
    }

    /** Puts the saved rows in front of those that came since. */
    void restore(List<Chunk.Part<T>> parts) {
        List<Held<T>> restored = new ArrayList<>();
        for (Chunk.Part<T> part : parts) {
            int base = restored.size();
            for (T row : part.rows()) {
                Held<T> held = new Held<>(row);
                held.position = restored.size();
                restored.add(held);
            }
            for (int mark : part.marks()) {
                Held<T> held = restored.get(base + mark);
                held.matched = true;
                held.matchSaved = true;
            }
        }
        saved = restored.size();
        sorted &= restored.isEmpty();
        rows.addAll(0, restored);
    }

    private void sort() {
        if (!sorted) {
            rows.sort(BY_TIME);
            sorted = true;
        }
    }
}
