package dev.joingen.support.released;

import dev.joingen.support.operator.SelfKeyedOperator;
import dev.joingen.support.state.PackedLists;
import dev.joingen.support.state.log.BlockPool;
import dev.joingen.support.state.log.Table;
import dev.joingen.support.state.log.TableEntry;
import dev.joingen.support.time.Windows;
import java.util.Comparator;
import java.util.List;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.util.function.ThrowingConsumer;

/**
 * Reads the cells that windows, sessions, versions and groups have in state formats 1 and 2. A cell is the rows of one key in one bucket of
 * time. Format 1 has its chunks in a list in keyed state, and format 2 in a table. In both, a last chunk may be in the snapshot of the buffer.
 */
public final class SavedCells<K, L, R> {
    private static final long NO_PROGRESS = Long.MIN_VALUE;

    /** A chunk's stamp gives its order within its cell, and is 0 for the first. */
    private final Table<K, String, Chunk<L, R>> chunks;

    /**
     * One cell, with its rows in their order of arrival.
     *
     * @param progress how far the operator had got with it, such as the end of the last window that it had emitted
     */
    public record Cell<K, L, R>(K key, long bucket, List<L> lefts, List<R> rights, long progress) {}

    /** The cells' timers are dropped, since the operator sets its own for the rows that it takes. */
    public SavedCells(
            SelfKeyedOperator<?> operator, TypeSerializer<L> lefts, TypeSerializer<R> rights, BlockPool blocks)
            throws Exception {
        TypeSerializer<Chunk<L, R>> serializer = new ChunkSerializer<>(lefts, rights);
        chunks = Table.withoutNames(operator, ReleasedCells.CELLS, serializer, blocks);
        new PackedLists<K, Chunk<L, R>>(operator, ReleasedCells.CELLS, serializer).drain((key, bucket, list) -> {
            for (Chunk<L, R> chunk : list) {
                append(key, bucket, chunk);
            }
        });
        new KeyGroupLists<K, Chunk<L, R>>(operator, "buffer", serializer).drain(cell -> {
            if (cell.value() != null) {
                append(cell.key(), cell.bucket(), cell.value());
            }
        });
        new KeyGroupLists<K, Chunk<L, R>>(operator, "alarms", serializer).drain(timer -> {});
        new ReleasedTimers<K, Long>(timer -> {}).fireAll(operator, operator.timers(), "due", LongSerializer.INSTANCE);
    }

    private void append(K key, long bucket, Chunk<L, R> chunk) throws Exception {
        chunks.add(key, bucket, "", chunks.hasAny(key, bucket) ? chunks.greatestStamp() + 1 : 0, chunk);
    }

    /** Hands over every cell, and removes them all from keyed state. */
    public void drain(ThrowingConsumer<Cell<K, L, R>, Exception> target) throws Exception {
        chunks.forEach(chunk -> {
            if (chunk.stamp() == 0) {
                target.accept(read(chunk.key(), chunk.bucket()));
            }
        });
        chunks.clear();
    }

    private Cell<K, L, R> read(K key, long bucket) throws Exception {
        List<Chunk<L, R>> parts = chunks.all(key, bucket).stream()
                .sorted(Comparator.comparingLong(TableEntry::stamp))
                .map(TableEntry::value)
                .toList();
        return new Cell<>(
                key,
                bucket,
                parts.stream().flatMap(chunk -> chunk.left().rows().stream()).toList(),
                parts.stream().flatMap(chunk -> chunk.right().rows().stream()).toList(),
                parts.stream().mapToLong(Chunk::progress).max().orElse(NO_PROGRESS));
    }

    /** The end of the first window that is not out yet, and can hold rows of the cell. A window was emitted by the cell in which it starts. */
    public long firstOpenWindow(Cell<K, L, R> cell, Windows windows) throws Exception {
        boolean startsBefore =
                windows.spanBuckets() && cell.progress() == NO_PROGRESS && chunks.hasAny(cell.key(), cell.bucket() - 1);
        Cell<K, L, R> emitting = startsBefore ? read(cell.key(), cell.bucket() - 1) : cell;
        return emitting.progress() == NO_PROGRESS
                ? windows.firstEnd(emitting.bucket())
                : windows.end(emitting.progress());
    }
}
