package dev.joingen.support.format.cdc;

import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Column;
import dev.joingen.support.format.Envelope;
import dev.joingen.support.format.RowShape;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the deletions that name only their row's key, which an input without a primary key cannot apply. A row that really has nothing else
 * looks the same, so a deletion passes if a row with just those values filled in has been added. For one thread.
 */
final class KeyOnlyDeletions<R> {
    private static final int MOST_KEY_COLUMNS = 4;

    private final List<Column<R, ?>> columns;
    private final Set<Set<String>> added = new HashSet<>();

    /** It finds none unless the input's rows are taken back by all their values. */
    KeyOnlyDeletions(RowShape<R> shape, boolean deletesByValues) {
        this.columns = deletesByValues ? TableColumns.in(shape) : List.of();
    }

    void noteAdded(R row) {
        Set<String> filled = fewFilled(row);
        if (filled != null) {
            added.add(filled);
        }
    }

    /** The row's few columns that have a value, or null if it cannot be a key alone. */
    @Nullable
    Set<String> possibleKey(R deleted) {
        Set<String> filled = fewFilled(deleted);
        return filled == null || added.contains(filled) ? null : filled;
    }

    /**
     * Rejects the deletion if it has only a key.
     *
     * @param written the old row as the event has it
     * @param messageKey gives the key of the event's message, or null
     */
    R requireWhole(R deleted, Map<?, ?> written, Supplier<@Nullable Object> messageKey) {
        Set<String> filled = possibleKey(deleted);
        if (filled != null
                && (Envelope.of(messageKey.get()).payload() instanceof Map<?, ?> key
                        ? key.keySet().containsAll(filled)
                        : filled.size() <= 1 || filled.size() == written.size())) {
            throw new BadValue(
                    "the deletion has only the row's key; give the input a primary_key, or have the table log its whole old rows");
        }
        return deleted;
    }

    private @Nullable Set<String> fewFilled(R row) {
        if (columns.size() < 2) {
            return null;
        }
        Set<String> filled = new HashSet<>();
        for (int i = 0; i < columns.size() && filled.size() <= MOST_KEY_COLUMNS; i++) {
            if (!columns.get(i).isBlank(row)) {
                filled.add(columns.get(i).source());
            }
        }
        return filled.size() <= MOST_KEY_COLUMNS && filled.size() < columns.size() ? filled : null;
    }
}
