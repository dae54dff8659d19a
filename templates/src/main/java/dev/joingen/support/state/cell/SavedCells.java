package dev.joingen.support.state.cell;

import dev.joingen.support.state.log.BlockPool;
import dev.joingen.support.state.log.Table;
import dev.joingen.support.state.log.TableEntry;
import java.util.Comparator;
import java.util.List;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;

/** The chunks of the cells that have spilled from the buffer. A chunk's stamp gives its order within its cell. */
final class SavedCells<K, C> {
    private final Table<K, String, C> table;

    SavedCells(AbstractStreamOperator<?> operator, TypeSerializer<C> chunks, BlockPool blocks) throws Exception {
        table = Table.withoutNames(operator, "cells", chunks, blocks);
    }

    boolean has(K key, long bucket) throws Exception {
        return table.hasAny(key, bucket);
    }

    /** In the order in which they were added. */
    List<C> get(K key, long bucket) throws Exception {
        return !has(key, bucket)
                ? List.of()
                : table.all(key, bucket).stream()
                        .sorted(Comparator.comparingLong(TableEntry::stamp))
                        .map(TableEntry::value)
                        .toList();
    }

    void add(K key, long bucket, C chunk) throws Exception {
        table.add(key, bucket, "", has(key, bucket) ? table.greatestStamp() + 1 : 0, chunk);
    }

    void clear(K key, long bucket) throws Exception {
        table.clear(key, bucket);
    }

    void snapshot() throws Exception {
        table.snapshot();
    }
}
