package dev.joingen.support.released;

import dev.joingen.support.operator.SelfKeyedOperator;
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
import org.apache.flink.util.function.ThrowingConsumer;

/**
 * Reads the cells of state format 1. Each is a list of chunks in keyed state, and perhaps a last chunk in the snapshot of the buffer. Every
 * cell has a timer: in that snapshot, or in a list that a timer of Flink's stands for.
 */
public final class ReleasedCells {
    static final String CELLS = "cells";

    private ReleasedCells() {}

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

    /** For an interval join or a tumbling window. The cells go by their timers, so the logs get their rows about in time order. */
    public static <K, L extends Timed, R extends Timed> void moveRows(
            SelfKeyedOperator<?> operator, LogTarget<K, L> lefts, LogTarget<K, R> rights) throws Exception {
        TypeSerializer<Chunk<L, R>> serializer = new ChunkSerializer<>(lefts.rows(), rights.rows());
        PackedLists<K, Chunk<L, R>> cells = new PackedLists<>(operator, CELLS, serializer);
        KeyGroupLists<K, Chunk<L, R>> dueLists = new KeyGroupLists<>(operator, "alarms", serializer);
        Map<List<?>, KeyedEntry<K, Chunk<L, R>>> buffered = new HashMap<>();
        new KeyGroupLists<K, Chunk<L, R>>(operator, "buffer", serializer)
                .drain(cell -> buffered.put(List.of(cell.key(), cell.bucket()), cell));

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
                .fireAll(operator, operator.timers(), "due", LongSerializer.INSTANCE);
        for (KeyedEntry<K, Chunk<L, R>> cell : buffered.values().stream()
                .sorted(Comparator.comparingLong(KeyedEntry::due))
                .toList()) {
            move.accept(cell);
        }
    }
}
