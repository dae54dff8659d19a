package dev.joingen.check;

import dev.joingen.check.expr.Coercion;
import dev.joingen.check.expr.Expr;
import dev.joingen.check.expr.Field;
import dev.joingen.check.expr.Formula;
import dev.joingen.check.expr.Op;
import dev.joingen.diagnostic.Span;
import dev.joingen.spec.Bound;
import dev.joingen.spec.JoinType;
import dev.joingen.spec.Match;
import dev.joingen.spec.Strategy;
import dev.joingen.spec.Type;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A checked step, with the strategy that runs it.
 *
 * @param left the inputs of the result so far, less those that a semi or anti step left out
 * @param optional the names of those among them that a row of that result can lack
 */
public record Step(
        Span span,
        JoinType type,
        List<Input> left,
        Set<String> optional,
        Input right,
        List<Key> keys,
        @Nullable Formula condition,
        Bound bound,
        Span boundSpan,
        Match match,
        Strategy strategy,
        Choice choice) {

    /** Why a step has its strategy. */
    public enum Choice {
        ASKED,
        LOCKED,
        FASTEST
    }

    /** The strategies that can run it, the fastest first. */
    public List<Strategy> able() {
        return StrategyTable.supporting(bound, type, match, right);
    }

    /** Two expressions, cast to one type, that must be equal. */
    public record Key(Formula left, Formula right) {
        public Type type() {
            return left.type();
        }
    }

    /** The field that a key is, if it is no more than that, or that widened. */
    public static Optional<Field> plainField(Formula key) {
        Expr expr = key.expr();
        if (expr instanceof Expr.Call cast
                && cast.op() == Op.CAST
                && cast.type().isExact()
                && cast.arg(0).type().isExact()
                && Coercion.holds(cast.type(), cast.arg(0).type())) {
            expr = cast.arg(0);
        }
        return expr instanceof Expr.Ref ref && !ref.field().isComputed() ? Optional.of(ref.field()) : Optional.empty();
    }

    /** Whether the input's side of the keys is its primary key, and nothing else. */
    public boolean isOnPrimaryKey(Input input) {
        Set<Optional<Field>> fields = keys.stream()
                .map(key -> plainField(input.equals(right) ? key.right() : key.left()))
                .collect(Collectors.toSet());
        return fields.equals(input.primaryKey().stream().map(Optional::of).collect(Collectors.toSet()));
    }

    /** The left inputs whose time can be the row's. That of a version or a table's row can be any time before. */
    public List<Input> timedLeft(List<Step> before) {
        List<Input> tables = before.stream()
                .filter(step -> step.bound() instanceof Bound.Temporal || step.bound() instanceof Bound.Lookup)
                .map(Step::right)
                .toList();
        return left.stream()
                .filter(input -> input.time() != null && !tables.contains(input))
                .toList();
    }
}
