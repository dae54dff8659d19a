package dev.joingen.support.state.cell;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.released.ReleasedCells;
import dev.joingen.support.row.Footprint;
import dev.joingen.support.state.BufferSnapshot;
import dev.joingen.support.state.Chunk;
import dev.joingen.support.state.ChunkSerializer;
import dev.joingen.support.state.HeldRowsGauge;
import dev.joingen.support.state.KeyGroupLists;
import dev.joingen.support.state.KeyOutgrewHeapException;
import dev.joingen.support.state.KeyedEntry;
import dev.joingen.support.state.log.BlockPool;
import dev.joingen.support.time.Timed;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.InternalTimeServiceManager;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.util.function.ThrowingConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A join's cells and their timers: in a buffer while they fit, and else in {@link SavedCells}.
 *
 * <p>Keyed state is complete at every checkpoint, through the buffer's {@link BufferSnapshot}. The store sets Flink's current key
 * itself before each access.
 *
 * <p>Cells may be woken in any order, more than once, and before they are due.
 */
public final class CellStore<K, L extends Timed, R extends Timed> {
    /** A cell, its rows of one input, a small key, and its places in the table and among the timers. */
    private static final int CELL_BYTES = 200;

    private static final int HELD_BYTES = 40;
    private static final int MOST_ROWS_REWRITTEN = 4;

    private final String name;
    private final Measured<L> leftRows;
    private final Measured<R> rightRows;
    private final HeldRowsGauge held;
    private final Buffer<K, Cell<K, L, R>> cells;
    private final BufferTimers<K, L, R> dueCells = new BufferTimers<>();
    private final SavedCells<K, Chunk<L, R>> chunks;
    private final SharedTimers<K, Chunk<L, R>> sharedTimers;
    private final BufferSnapshot<K, Chunk<L, R>> snapshot;
    private boolean overflowed;
    private long rowsWoken;

    /** The timers are those of an operator that hands each one to {@link #onTimer}. */
    public CellStore(
            AbstractStreamOperator<?> operator,
            InternalTimerService<Long> timers,
            Measured<L> leftRows,
            Measured<R> rightRows,
            long bufferBytes,
            BlockPool blocks,
            HeldRowsGauge held,
            boolean restoresRelease)
            throws Exception {
        this.name = operator.getOperatorConfig().getOperatorName();
        this.leftRows = leftRows;
        this.rightRows = rightRows;
        this.cells = new Buffer<>(bufferBytes);
        this.held = held;
        TypeSerializer<Chunk<L, R>> serializer = new ChunkSerializer<>(leftRows.serializer(), rightRows.serializer());
        chunks = new SavedCells<>(operator, serializer, blocks);
        if (restoresRelease) {
            ReleasedCells.<K, Chunk<L, R>>moveChunks(operator, serializer, chunks::add);
        }
        sharedTimers = new SharedTimers<>(new KeyGroupLists<>(operator, "alarms", serializer), timers);
        snapshot = new BufferSnapshot<>(operator, "buffer", serializer);
        snapshot.restore(this::restore);
        blocks.reportAlso(() -> cells.bytes() + dueCells.bytes());
    }

    /** The cell, to add rows and timers to. It reads nothing, so it may lack the rows that were saved. */
    public Cell<K, L, R> forAdding(K key, long bucket) throws Exception {
        Cell<K, L, R> cell = resident(key, bucket);
        cell.changed |= !cell.complete || !cell.saved;
        return cell;
    }

    private Cell<K, L, R> resident(K key, long bucket) throws Exception {
        Cell<K, L, R> cell = cells.get(key, bucket);
        return cell != null ? cell : admit(key, bucket, chunks.has(key, bucket));
    }

    /** The cell with all its rows, or null if there is none. It is valid until the next {@link #trim}. */
    public @Nullable Cell<K, L, R> find(K key, long bucket) throws Exception {
        Cell<K, L, R> cell = cells.get(key, bucket);
        return cell != null && cell.complete ? cell : load(key, bucket, cell);
    }

    private @Nullable Cell<K, L, R> load(K key, long bucket, @Nullable Cell<K, L, R> partial) throws Exception {
        try {
            return load(key, bucket, partial, chunks.get(key, bucket));
        } catch (OutOfMemoryError e) {
            throw new KeyOutgrewHeapException(name, key, e);
        }
    }

    private @Nullable Cell<K, L, R> load(K key, long bucket, @Nullable Cell<K, L, R> partial, List<Chunk<L, R>> saved) {
        if (saved.isEmpty() && (partial == null || !partial.hasChanges())) {
            // The timer was left over from a cell that has been deleted since.
            if (partial != null) {
                dueCells.remove(partial);
                cells.remove(partial);
            }
            return null;
        }
        Cell<K, L, R> cell = partial != null ? partial : admit(key, bucket, true);
        cell.restore(saved);
        cell.complete = true;
        cell.saved = !saved.isEmpty();
        for (Chunk<L, R> chunk : saved) {
            cells.grow(cell, weigh(chunk.left(), leftRows) + weigh(chunk.right(), rightRows));
        }
        return cell;
    }

    public void addLeft(Cell<K, L, R> cell, L row) {
        cell.addLeft(row);
        held.add(1);
        cells.grow(cell, HELD_BYTES + leftRows.footprint(row));
    }

    public void addRight(Cell<K, L, R> cell, R row) {
        cell.addRight(row);
        held.add(1);
        cells.grow(cell, HELD_BYTES + rightRows.footprint(row));
    }

    /** Records that a mutable row of the cell has grown, or shrunk. */
    public void grow(Cell<K, L, R> cell, long bytes) {
        cells.grow(cell, bytes);
    }

    /**
     * Lets the caller change the cell's rows in place. The table drops what it has of the cell, and will get all of it anew. The
     * cell must have all its rows.
     */
    public void reopen(Cell<K, L, R> cell) throws Exception {
        if (cell.saved) {
            chunks.clear(cell.key(), cell.bucket());
            cell.markUnsaved();
        }
    }

    /** Wakes the cell when the watermark reaches the time, unless it will be woken before then. */
    public void schedule(Cell<K, L, R> cell, long time) {
        if (time < cell.due()) {
            dueCells.remove(cell);
            dueCells.add(cell, time);
        }
    }

    /**
     * Wakes the cells that are due, until they have had about so many rows. Flink's timers are to end in {@link #onTimer}.
     *
     * @return whether it is certain that none is left
     */
    public boolean wakeDue(
            long watermark,
            long mostRows,
            InternalTimeServiceManager<?> timers,
            ThrowingConsumer<Cell<K, L, R>, Exception> wake)
            throws Exception {
        rowsWoken = 0;
        // The buffer's timers come first: trimming it can turn one of them into one of Flink's.
        for (Cell<K, L, R> cell = pollDue(watermark); cell != null; cell = pollDue(watermark)) {
            wake(cell, wake);
            if (rowsWoken >= mostRows) {
                return false;
            }
        }
        return timers.tryAdvanceWatermark(new Watermark(watermark), () -> rowsWoken >= mostRows);
    }

    private void wake(Cell<K, L, R> cell, ThrowingConsumer<Cell<K, L, R>, Exception> wake) throws Exception {
        rowsWoken += cell.size();
        try {
            wake.accept(cell);
        } catch (OutOfMemoryError e) {
            throw new KeyOutgrewHeapException(name, cell.key(), e);
        }
        trim();
    }

    /** The next cell that is due by the buffer's timers, with all its rows. */
    private @Nullable Cell<K, L, R> pollDue(long watermark) throws Exception {
        for (Cell<K, L, R> cell = dueCells.poll(watermark); cell != null; cell = dueCells.poll(watermark)) {
            if (cell.complete || load(cell.key(), cell.bucket(), cell) != null) {
                return cell;
            }
        }
        return null;
    }

    /** Wakes the cells of the timer's list that are due. The others will be soon, so the buffer takes their timers over. */
    public void onTimer(InternalTimer<K, Long> timer, long watermark, ThrowingConsumer<Cell<K, L, R>, Exception> wake)
            throws Exception {
        for (KeyedEntry<K, Chunk<L, R>> timed : sharedTimers.take(timer)) {
            if (timed.due() > watermark) {
                Cell<K, L, R> cell = cells.get(timed.key(), timed.bucket());
                schedule(cell != null ? cell : admit(timed.key(), timed.bucket(), true), timed.due());
                continue;
            }
            Cell<K, L, R> cell = find(timed.key(), timed.bucket());
            if (cell != null) {
                wake(cell, wake);
            }
        }
        trim();
    }

    /** The cell must have all its rows. */
    public void delete(Cell<K, L, R> cell) throws Exception {
        held.add(-(long) cell.left().size() - cell.right().size());
        dueCells.remove(cell);
        if (cell.saved) {
            chunks.clear(cell.key(), cell.bucket());
        }
        cells.remove(cell);
    }

    /** A new cell in the place of one that has just been deleted, so that the table is known to have nothing of it. */
    public Cell<K, L, R> renew(Cell<K, L, R> deleted) {
        return forNew(deleted.key(), deleted.bucket());
    }

    /** A new cell, where {@link #find} has just found none. */
    public Cell<K, L, R> forNew(K key, long bucket) {
        Cell<K, L, R> cell = admit(key, bucket, false);
        cell.changed = true;
        return cell;
    }

    /** Moves cells to the table if the buffer is full. Call it between rows and timers. */
    public void trim() throws Exception {
        if (cells.overflows(dueCells.bytes())) {
            overflowed = true;
            save(cells.evict(dueCells.bytes()));
        }
    }

    /**
     * Completes keyed state, for a checkpoint. Where the buffer overflows, its cells are bound for the table anyway, so they are saved there now and
     * not copied into one buffer snapshot after another.
     */
    public void snapshot() throws Exception {
        List<Cell<K, L, R>> unsaved = new ArrayList<>();
        cells.forEach(cell -> {
            if (cell.hasChanges() || cell.due() != Cell.NEVER) {
                unsaved.add(cell);
            }
        });
        if (overflowed) {
            save(unsaved);
            unsaved.stream().filter(cell -> !cell.complete).forEach(cells::remove);
            unsaved.clear();
        }
        snapshot.save(unsaved.stream()
                .map(cell -> new KeyedEntry<>(cell.key(), cell.bucket(), cell.due(), cell.changes()))
                .toList());
        chunks.snapshot();
        overflowed = false;
    }

    private void save(List<Cell<K, L, R>> saving) throws Exception {
        List<KeyedEntry<K, Chunk<L, R>>> due = new ArrayList<>();
        for (Cell<K, L, R> cell : saving) {
            if (cell.hasChanges()) {
                write(cell);
            }
            if (cell.due() != Cell.NEVER) {
                due.add(new KeyedEntry<>(cell.key(), cell.bucket(), cell.due(), null));
                dueCells.remove(cell);
            }
        }
        sharedTimers.set(due);
    }

    /** A cell is replaced whole where that is cheap, so that it is read in one piece. */
    private void write(Cell<K, L, R> cell) throws Exception {
        if (!cell.saved || (cell.complete && cell.size() <= MOST_ROWS_REWRITTEN)) {
            chunks.clear(cell.key(), cell.bucket());
            chunks.add(cell.key(), cell.bucket(), cell.whole());
        } else {
            chunks.add(cell.key(), cell.bucket(), requireNonNull(cell.changes()));
        }
        cell.markSaved();
    }

    private void restore(List<KeyedEntry<K, Chunk<L, R>>> parked) throws Exception {
        List<KeyedEntry<K, Chunk<L, R>>> due = new ArrayList<>();
        for (KeyedEntry<K, Chunk<L, R>> cell : parked) {
            if (cell.value() != null) {
                chunks.add(cell.key(), cell.bucket(), cell.value());
            }
            if (cell.due() != Cell.NEVER) {
                due.add(new KeyedEntry<>(cell.key(), cell.bucket(), cell.due(), null));
            }
        }
        sharedTimers.set(due);
    }

    private Cell<K, L, R> admit(K key, long bucket, boolean saved) {
        Cell<K, L, R> cell = new Cell<>(key, bucket, saved);
        cells.add(cell, CELL_BYTES + Footprint.ofKey(key));
        return cell;
    }

    private static <T> long weigh(Chunk.Part<T> part, Measured<T> serializer) {
        long bytes = 0;
        for (T row : part.rows()) {
            bytes += HELD_BYTES + serializer.footprint(row);
        }
        return bytes;
    }
}
