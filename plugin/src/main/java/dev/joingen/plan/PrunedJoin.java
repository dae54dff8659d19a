package dev.joingen.plan;

import dev.joingen.model.Formula;
import dev.joingen.relation.Input;
import dev.joingen.relation.Join;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A step as a join of two inputs, whose formulas read only those two.
 *
 * @param before the step whose result is the left input, or null if that is one of the spec's own
 * @param result the input that its result is to the next step, or null for the last step
 */
record PrunedJoin(
        Join join,
        @Nullable PrunedJoin before,
        Input left,
        List<Formula> leftKeys,
        @Nullable Formula condition,
        List<Formula> columns,
        @Nullable Formula where,
        @Nullable Input result) {
    /** The steps up to this one, in order. */
    List<PrunedJoin> chain() {
        return before == null
                ? List.of(this)
                : Stream.concat(before.chain().stream(), Stream.of(this)).toList();
    }
}
