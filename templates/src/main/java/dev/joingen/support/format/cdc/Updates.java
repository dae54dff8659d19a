package dev.joingen.support.format.cdc;

import dev.joingen.support.Change;
import dev.joingen.support.DataException;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.input.Input;
import dev.joingen.support.operator.JoinSide;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * Makes an update's changes for one input. Where its rows replace each other by key, the old row matters only if that key has changed. For
 * one thread.
 */
final class Updates<R> {
    private static final int MOST_MOVES = 10_000;

    private final Input<R> input;
    private final RowShape<R> shape;
    private final boolean hasPrimaryKey;

    /** The rows that have taken a new key at the time {@link #movedAt}, by that key. */
    private final Map<@Nullable Object, R> moved = new LinkedHashMap<>();

    private @Nullable Instant movedAt;

    Updates(Input<R> input, RowShape<R> shape) {
        this.input = input;
        this.shape = shape;
        this.hasPrimaryKey = shape.hasPrimaryKey();
    }

    boolean replaceByKey() {
        return hasPrimaryKey || input.has(Input.Trait.VERSIONS);
    }

    /** A row that comes or goes ends what a move has told of its key. */
    List<Change<R>> insertion(R row) {
        forget(row);
        return List.of(Change.insert(row));
    }

    List<Change<R>> deletion(R row, @Nullable Instant at) {
        forget(row);
        return List.of(new Change<>(RowKind.DELETE, row, at));
    }

    private void forget(R row) {
        if (!moved.isEmpty()) {
            moved.remove(identity(row));
        }
    }

    /** The time is that of the change, if it is known. */
    List<Change<R>> of(@Nullable R before, R after, @Nullable Instant at) {
        Change<R> update = new Change<>(RowKind.UPDATE_AFTER, after);
        if (before == null) {
            forget(after);
            return List.of(update);
        }
        if (!replaceByKey()) {
            return List.of(new Change<>(RowKind.UPDATE_BEFORE, before), update);
        }
        if (!Objects.equals(at, movedAt)) {
            moved.clear();
            movedAt = at;
        }
        Object from = identity(before);
        Object to = identity(after);
        if (Objects.equals(from, to)) {
            moved.replace(to, after);
            return List.of(update);
        }
        // Where a transaction swaps or shifts keys, another row has taken this one's key before this one leaves it.
        R successor = moved.remove(from);
        boolean wasReplaced = successor != null && isAnotherRow(before, successor);
        if (moved.size() == MOST_MOVES) {
            moved.remove(moved.keySet().iterator().next());
        }
        moved.put(to, after);
        return wasReplaced ? List.of(update) : List.of(new Change<>(RowKind.DELETE, before, at), update);
    }

    /** An old row may have only its key, so a blank column tells nothing. */
    private boolean isAnotherRow(R before, R other) {
        return TableColumns.in(shape).stream()
                .anyMatch(column ->
                        !column.isBlank(before) && !Objects.equals(column.value(before), column.value(other)));
    }

    /** A temporal join's versions are those of its key. */
    private @Nullable Object identity(R row) {
        try {
            return (!hasPrimaryKey || input.has(Input.Trait.VERSIONS)) && input instanceof JoinSide<R, ?, ?> side
                    ? side.key(row)
                    : input.primaryKey(row);
        } catch (DataException e) {
            throw BadValue.of(e);
        }
    }
}
