package dev.joingen.support.connector.jdbc;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.Change;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The changes that a table has yet to be given, the last one of each key. A row that takes over a unique value from another is blocked
 * until that one has given it up, which may be a later change, or one of another subtask. Transient failures are thrown as {@link IOException},
 * after which any method can be called again.
 */
final class PendingRows<T> {
    private final BatchWriter<T> table;

    /** In the order of those last changes, in which a unique value is mostly given up before it is taken. */
    private final Map<Object, Change<T>> waiting = new LinkedHashMap<>();

    private final Map<Object, Change<T>> blocked = new LinkedHashMap<>();

    PendingRows(BatchWriter<T> table) {
        this.table = table;
    }

    void add(Change<T> change) {
        Object key = table.identity(change);
        blocked.remove(key);
        waiting.remove(key);
        waiting.put(key, change);
    }

    int waiting() {
        return waiting.size();
    }

    boolean hasBlocked() {
        return !blocked.isEmpty();
    }

    /** Writes the waiting changes together, or else counts them all as blocked. */
    void writeWaiting() throws IOException {
        if (!table.write(List.of(waiting.values()))) {
            blocked.putAll(waiting);
        }
        waiting.clear();
    }

    /** Writes the blocked changes one by one, back and forth, for as long as one makes way for another. */
    void writeBlocked() throws IOException {
        List<Object> keys = new ArrayList<>(blocked.keySet());
        do {
            for (Object key : keys) {
                if (table.write(List.of(List.of(requireNonNull(blocked.get(key)))))) {
                    blocked.remove(key);
                }
            }
            Collections.reverse(keys);
        } while (keys.retainAll(blocked.keySet()));
    }

    /** For rows that swap their values: deletes the blocked rows and writes them anew, in one transaction. */
    void replaceBlocked() throws IOException {
        if (table.write(List.of(deletions(), blocked.values()))) {
            blocked.clear();
        }
    }

    /** For rows that swap their values with another subtask's. They stay blocked until they have been written. */
    void deleteBlocked() throws IOException {
        table.write(List.of(deletions()));
    }

    private List<Change<T>> deletions() {
        return blocked.values().stream()
                .map(change -> Change.delete(change.row()))
                .toList();
    }

    /** Names a row whose unique value another row keeps. */
    void failIfBlocked() throws IOException {
        if (hasBlocked()) {
            throw table.blame(blocked.values(), "two rows have one value of a unique index");
        }
    }

    void close() {
        table.close();
    }
}
