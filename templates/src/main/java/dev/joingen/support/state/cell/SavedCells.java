package dev.joingen.support.state.cell;

import dev.joingen.support.state.PackedLists;
import dev.joingen.support.state.log.Blocks;
import dev.joingen.support.state.log.TableEntry;
import dev.joingen.support.state.log.TableLog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;

/** The chunks of the cells that have left the buffer. A chunk has no name in the table, and its stamp gives its order within its cell. */
final class SavedCells<K, C> {
    private static final String NAME = "cells";

    private final TableLog<K, String, C> table;

    SavedCells(AbstractStreamOperator<?> operator, TypeSerializer<C> chunks, Blocks blocks) throws Exception {
        table = new TableLog<>(operator, NAME, StringSerializer.INSTANCE, chunks, false, blocks);
        // State format 1 has each cell as a list in keyed state.
        new PackedLists<K, C>(operator, NAME, chunks).drain((key, bucket, list) -> {
            for (C chunk : list) {
                add(key, bucket, chunk);
            }
        });
    }

    boolean has(K key, long bucket) {
        try {
            return !table.isEmpty() && table.seek(key, bucket) != TableLog.NONE;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** In the order in which they were added. */
    List<C> get(K key, long bucket) throws IOException {
        long first = table.isEmpty() ? TableLog.NONE : table.seek(key, bucket);
        if (first == TableLog.NONE) {
            return List.of();
        }
        if (table.next(first) == TableLog.NONE) {
            return List.of(table.read(first).value());
        }
        List<TableEntry<K, String, C>> entries = new ArrayList<>();
        for (long at = first; at != TableLog.NONE; at = table.next(at)) {
            entries.add(table.read(at));
        }
        entries.sort(Comparator.comparingLong(TableEntry::stamp));
        return entries.stream().map(TableEntry::value).toList();
    }

    void add(K key, long bucket, C chunk) throws Exception {
        table.add("", table.seek(key, bucket) == TableLog.NONE ? 0 : table.greatestStamp() + 1, chunk);
        table.tidy();
    }

    void replace(K key, long bucket, C chunk) throws Exception {
        clear(key, bucket);
        table.add("", 0, chunk);
        table.tidy();
    }

    void clear(K key, long bucket) throws Exception {
        for (long at = table.seek(key, bucket); at != TableLog.NONE; at = table.next(at)) {
            table.remove(at);
        }
    }

    void snapshot() throws Exception {
        table.snapshot();
    }
}
