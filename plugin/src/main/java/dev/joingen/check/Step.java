package dev.joingen.check;

import dev.joingen.check.expr.Formula;
import dev.joingen.diagnostic.Span;
import dev.joingen.spec.Bound;
import dev.joingen.spec.JoinType;
import dev.joingen.spec.Strategy;
import dev.joingen.spec.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A checked step, with the strategy that runs it.
 *
 * @param left the inputs of the result so far, less those that a semi or anti step left out
 */
public record Step(
        Span span,
        JoinType type,
        List<Input> left,
        Input right,
        List<Key> keys,
        @Nullable Formula condition,
        Bound bound,
        Strategy strategy) {

    /** Two expressions, cast to one type, that must be equal. */
    public record Key(Formula left, Formula right) {
        public Type type() {
            return left.type();
        }
    }
}
