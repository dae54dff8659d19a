package dev.joingen.support.state.log;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.state.KeyedEntry;
import dev.joingen.support.time.Windows;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.flink.api.common.typeutils.TypeSerializer;

/** Rows by their key, in {@link BlockPool}, so that there may be more of them than the heap holds. They are not in any checkpoint. */
public final class RowTable<K, T> {
    private final Entries<KeyedEntry<K, T>> entries;
    private final Chains chains;
    private long count;

    public RowTable(TypeSerializer<K> keys, TypeSerializer<T> rows, BlockPool blocks) throws IOException {
        this.entries = new Entries<>(blocks, KeyedEntry.serializer(keys, rows));
        this.chains = new Chains(blocks, entries, Windows.tumbling(Duration.ofMillis(1), Duration.ZERO));
    }

    public void add(K key, T row) throws IOException {
        chains.add(entries.append(KeyedEntry.of(key, row), key.hashCode(), 0, false));
        chains.resizeFor(++count);
    }

    /** In the order in which they were added. */
    public List<T> get(K key) throws IOException {
        int keyHash = key.hashCode();
        List<T> rows = new ArrayList<>(1);
        for (long at = chains.newest(keyHash, 0); at >= entries.start(); at = chains.previous(at)) {
            KeyedEntry<K, T> entry = entries.keyHash(at) == keyHash ? entries.decode(at) : null;
            if (entry != null && entry.key().equals(key)) {
                rows.add(requireNonNull(entry.value()));
            }
        }
        Collections.reverse(rows);
        return rows;
    }

    public void clear() {
        entries.dropBelow(entries.end());
        count = 0;
    }
}
