package dev.joingen.support.format.cdc;

import dev.joingen.support.Change;
import dev.joingen.support.input.Input;
import dev.joingen.support.operator.JoinSide;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Makes an update's changes for one input. Where its rows replace each other by key, the old row matters only if that key has changed. */
record Updates<R>(Input<R> input, boolean hasPrimaryKey) {
    boolean replaceByKey() {
        return hasPrimaryKey || input.has(Input.Trait.VERSIONS);
    }

    /** The time is that of the change, if it is known. */
    List<Change<R>> of(@Nullable R before, R after, @Nullable Instant at) {
        Change<R> update = new Change<>(RowKind.UPDATE_AFTER, after);
        if (before == null || (replaceByKey() && Objects.equals(identity(before), identity(after)))) {
            return List.of(update);
        }
        return List.of(
                replaceByKey() ? new Change<>(RowKind.DELETE, before, at) : new Change<>(RowKind.UPDATE_BEFORE, before),
                update);
    }

    /** A temporal join's versions are those of its key. */
    private @Nullable Object identity(R row) {
        return (!hasPrimaryKey || input.has(Input.Trait.VERSIONS)) && input instanceof JoinSide<R, ?, ?> side
                ? side.key(row)
                : input.primaryKey(row);
    }
}
