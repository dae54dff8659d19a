package dev.joingen.support.state;

import dev.joingen.support.serial.RowSerializer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.runtime.state.heap.HeapPriorityQueue;
import org.apache.flink.runtime.state.internal.InternalListState;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.KeyContext;
import org.jspecify.annotations.Nullable;

/**
 * A join's cells and their timers: keyed state, behind a write-behind buffer that is bounded in bytes.
 *
 * <p>A cell that comes and goes between two checkpoints never reaches the state backend. Keyed state is complete at
 * every checkpoint, so restoring and rescaling need nothing from the buffer. The store sets Flink's current key itself
 * before each access.
 *
 * <p>Cells that are due may be woken in any order, and more than once.
 */
public final class CellStore<K, L extends Timed, R extends Timed> {
    private static final int CELL_BYTES = 320;
    private static final int HELD_BYTES = 40;

    /** The operator's access to Flink. */
    public record Backend<K, L, R>(
            KeyContext keys,
            InternalListState<K, Long, Chunk<L, R>> chunks,
            InternalTimerService<Long> timers,
            HeldRows held) {}

    private final Backend<K, L, R> backend;
    private final RowSerializer<L> leftRows;
    private final RowSerializer<R> rightRows;
    private final long capacity;
    private final SavedCells savedCells;

    /** The least recently used comes first. */
    private final Map<Cell.Address<K>, Cell<K, L, R>> cells = new LinkedHashMap<>(1_024, 0.75f, true);

    private final HeapPriorityQueue<Cell<K, L, R>> dueCells =
            new HeapPriorityQueue<>((a, b) -> Long.compare(a.due, b.due), 1_024);

    private long footprint;

    /**
     * Opens the store.
     *
     * @param restoredThrough the greatest bucket in the restored state, or {@link Long#MIN_VALUE}
     */
    public CellStore(
            Backend<K, L, R> backend,
            RowSerializer<L> leftRows,
            RowSerializer<R> rightRows,
            long bufferBytes,
            long restoredThrough) {
        this.backend = backend;
        this.leftRows = leftRows;
        this.rightRows = rightRows;
        this.savedCells = new SavedCells(bufferBytes / 8, restoredThrough);
        this.capacity = bufferBytes - bufferBytes / 8;
    }

    /** The cell, to add rows and timers to. It reads nothing, so its lanes may lack the rows that were saved. */
    public Cell<K, L, R> forAdding(K key, long bucket) {
        Cell.Address<K> address = new Cell.Address<>(key, bucket);
        Cell<K, L, R> cell = cells.get(address);
        if (cell == null) {
            cell = admit(address, savedCells.mayContain(address));
            cell.changed = true;
        }
        return cell;
    }

    /** The cell with all its rows, or null if there is none. It is valid until the next {@link #trim}. */
    public @Nullable Cell<K, L, R> find(K key, long bucket) throws Exception {
        Cell.Address<K> address = new Cell.Address<>(key, bucket);
        Cell<K, L, R> cell = cells.get(address);
        if (cell == null ? !savedCells.mayContain(address) : cell.complete) {
            return cell;
        }
        List<Chunk<L, R>> chunks = new ArrayList<>();
        Iterable<Chunk<L, R>> saved = chunksOf(address).get();
        if (saved != null) {
            saved.forEach(chunks::add);
        }
        if (cell == null) {
            if (chunks.isEmpty()) {
                return null;
            }
            cell = admit(address, true);
        }
        cell.restore(chunks);
        cell.complete = true;
        cell.saved = !chunks.isEmpty();
        for (Chunk<L, R> chunk : chunks) {
            grow(cell, weigh(chunk.left(), leftRows) + weigh(chunk.right(), rightRows));
        }
        return cell;
    }

    public void addLeft(Cell<K, L, R> cell, L row, boolean matched) {
        cell.left().add(row, matched);
        backend.held().add(1);
        grow(cell, HELD_BYTES + leftRows.footprint(row));
    }

    public void addRight(Cell<K, L, R> cell, R row, boolean matched) {
        cell.right().add(row, matched);
        backend.held().add(1);
        grow(cell, HELD_BYTES + rightRows.footprint(row));
    }

    /** Wakes the cell when the watermark reaches the time, unless it will be woken before then. */
    public void schedule(Cell<K, L, R> cell, long time) {
        if (time < cell.due && time < cell.savedDue) {
            unschedule(cell);
            cell.due = time;
            dueCells.add(cell);
        }
    }

    /** The next cell that is due by the buffer's timers, with all its rows. Flink fires the saved timers itself. */
    public @Nullable Cell<K, L, R> pollDue(long watermark) throws Exception {
        Cell<K, L, R> cell = dueCells.peek();
        if (cell == null || cell.due > watermark) {
            return null;
        }
        unschedule(cell);
        return cell.complete ? cell : find(cell.key(), cell.bucket());
    }

    /** The cell of a saved timer that has fired, or null if it is gone. */
    public @Nullable Cell<K, L, R> onSavedTimer(K key, long bucket, long time) throws Exception {
        Cell<K, L, R> cell = find(key, bucket);
        if (cell != null && cell.savedDue == time) {
            cell.savedDue = Cell.NEVER;
        }
        return cell;
    }

    /** The cell must have all its rows. */
    public void delete(Cell<K, L, R> cell) {
        backend.held().add(-(long) cell.left().size() - cell.right().size());
        unschedule(cell);
        deleteSavedTimer(cell);
        if (cell.saved) {
            chunksOf(cell.address).clear();
        }
        cells.remove(cell.address);
        footprint -= cell.footprint;
    }

    /** Moves the least recently used cells to keyed state until the buffer fits. Call it between rows and timers. */
    public void trim() throws Exception {
        if (footprint <= capacity) {
            return;
        }
        Iterator<Cell<K, L, R>> oldest = cells.values().iterator();
        while (footprint > capacity) {
            Cell<K, L, R> cell = oldest.next();
            save(cell);
            oldest.remove();
            footprint -= cell.footprint;
        }
    }

    /** Brings keyed state up to date, for a checkpoint. Complete cells stay, to be read from memory. */
    public void flush() throws Exception {
        for (Iterator<Cell<K, L, R>> all = cells.values().iterator(); all.hasNext(); ) {
            Cell<K, L, R> cell = all.next();
            save(cell);
            if (!cell.complete) {
                all.remove();
                footprint -= cell.footprint;
            }
        }
    }

    public long bufferedBytes() {
        return footprint;
    }

    public long greatestSavedBucket() {
        return savedCells.greatestBucket();
    }

    private Cell<K, L, R> admit(Cell.Address<K> address, boolean saved) {
        Cell<K, L, R> cell = new Cell<>(address);
        cell.saved = saved;
        cell.complete = !saved;
        cells.put(address, cell);
        grow(cell, CELL_BYTES);
        return cell;
    }

    private void save(Cell<K, L, R> cell) throws Exception {
        Chunk<L, R> changes = cell.takeChanges();
        if (changes != null) {
            chunksOf(cell.address).add(changes);
            savedCells.add(cell.address);
            cell.saved = true;
        }
        if (cell.due != Cell.NEVER) {
            deleteSavedTimer(cell);
            backend.keys().setCurrentKey(cell.key());
            backend.timers().registerEventTimeTimer(cell.bucket(), cell.due);
            cell.savedDue = cell.due;
            unschedule(cell);
        }
    }

    private void unschedule(Cell<K, L, R> cell) {
        if (cell.due != Cell.NEVER) {
            dueCells.remove(cell);
            cell.due = Cell.NEVER;
        }
    }

    private void deleteSavedTimer(Cell<K, L, R> cell) {
        if (cell.savedDue != Cell.NEVER) {
            backend.keys().setCurrentKey(cell.key());
            backend.timers().deleteEventTimeTimer(cell.bucket(), cell.savedDue);
            cell.savedDue = Cell.NEVER;
        }
    }

    private InternalListState<K, Long, Chunk<L, R>> chunksOf(Cell.Address<K> address) {
        backend.keys().setCurrentKey(address.key());
        backend.chunks().setCurrentNamespace(address.bucket());
        return backend.chunks();
    }

    private void grow(Cell<K, L, R> cell, long bytes) {
        cell.footprint += bytes;
        footprint += bytes;
    }

    private static <T> long weigh(Chunk.Part<T> part, RowSerializer<T> serializer) {
        long bytes = 0;
        for (T row : part.rows()) {
            bytes += HELD_BYTES + serializer.footprint(row);
        }
        return bytes;
    }
}
