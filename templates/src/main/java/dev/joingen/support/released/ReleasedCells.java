package dev.joingen.support.released;

import dev.joingen.support.state.BufferSnapshot;
import dev.joingen.support.state.Chunk;
import dev.joingen.support.state.ChunkSerializer;
import dev.joingen.support.state.KeyGroupLists;
import dev.joingen.support.state.KeyedEntry;
import dev.joingen.support.state.PackedLists;
import dev.joingen.support.state.log.RowLog;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.TimestampAdjuster;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.InternalTimeServiceManager;
import org.apache.flink.util.function.ThrowingConsumer;

/**
 * Reads the cells of state format 1. Each is a list of chunks in keyed state, and perhaps a last chunk in the snapshot of the buffer. Every
 * cell has a timer: in that snapshot, or in a list that a timer of Flink's stands for.
 */
public final class ReleasedCells {
    private static final String CELLS = "cells";

    private ReleasedCells() {}

    /** Takes a cell's chunks in their order. */
    public interface ChunkTarget<K, C> {
        void add(K key, long bucket, C chunk) throws Exception;
    }

    /** The log for one input's rows. A row has expired if its time, plus the life, is no later than its cell's progress. */
    public record LogTarget<K, T extends Timed>(RowLog<K, T> log, TypeSerializer<T> rows, long life) {
        private void add(K key, List<Chunk.Part<T>> parts, long progress) throws Exception {
            List<T> all = new ArrayList<>();
            BitSet matched = new BitSet();
            for (Chunk.Part<T> part : parts) {
                part.marks().forEach(mark -> matched.set(all.size() + mark));
                all.addAll(part.rows());
            }
            for (int i = 0; i < all.size(); i++) {
                if (all.get(i).time() > TimestampAdjuster.moved(progress, -life)) {
                    log.add(key, all.get(i), matched.get(i));
                }
            }
        }
    }

    /** For an operator that still has cells, and spills them to a table. Its buffer and its timers have kept their form. */
    public static <K, C> void moveChunks(
            AbstractStreamOperator<?> operator, TypeSerializer<C> chunks, ChunkTarget<K, C> target) throws Exception {
        new PackedLists<K, C>(operator, CELLS, chunks).drain((key, bucket, list) -> {
            for (C chunk : list) {
                target.add(key, bucket, chunk);
            }
        });
    }

    /** For a join that now has logs. The cells go by their timers, so the logs get their rows about in time order. */
    public static <K, L extends Timed, R extends Timed> void moveRows(
            AbstractStreamOperator<?> operator,
            InternalTimeServiceManager<?> timers,
            LogTarget<K, L> lefts,
            LogTarget<K, R> rights)
            throws Exception {
        TypeSerializer<Chunk<L, R>> serializer = new ChunkSerializer<>(lefts.rows(), rights.rows());
        PackedLists<K, Chunk<L, R>> cells = new PackedLists<>(operator, CELLS, serializer);
        KeyGroupLists<K, Chunk<L, R>> dueLists = new KeyGroupLists<>(operator, "alarms", serializer);
        Map<List<?>, KeyedEntry<K, Chunk<L, R>>> buffered = new HashMap<>();
        new BufferSnapshot<K, Chunk<L, R>>(operator, "buffer", serializer)
                .restore(entries -> entries.forEach(cell -> buffered.put(List.of(cell.key(), cell.bucket()), cell)));

        ThrowingConsumer<KeyedEntry<K, Chunk<L, R>>, Exception> move = cell -> {
            List<Chunk<L, R>> chunks = new ArrayList<>(cells.get(cell.key(), cell.bucket()));
            cells.clear(cell.key(), cell.bucket());
            KeyedEntry<K, Chunk<L, R>> last = buffered.remove(List.of(cell.key(), cell.bucket()));
            if (last != null && last.value() != null) {
                chunks.add(last.value());
            }
            long progress = chunks.stream().mapToLong(Chunk::progress).max().orElse(Long.MIN_VALUE);
            lefts.add(cell.key(), chunks.stream().map(Chunk::left).toList(), progress);
            rights.add(cell.key(), chunks.stream().map(Chunk::right).toList(), progress);
        };
        new ReleasedTimers<K, Long>(timer -> {
                    for (KeyedEntry<K, Chunk<L, R>> cell : dueLists.take(timer.getKey(), timer.getNamespace())) {
                        move.accept(cell);
                    }
                })
                .fireAll(operator, timers, "due", LongSerializer.INSTANCE);
        for (KeyedEntry<K, Chunk<L, R>> cell : buffered.values().stream()
                .sorted(Comparator.comparingLong(KeyedEntry::due))
                .toList()) {
            move.accept(cell);
        }
    }
}
