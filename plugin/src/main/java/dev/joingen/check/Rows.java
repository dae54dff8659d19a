package dev.joingen.check;

import dev.joingen.check.expr.Scope;
import dev.joingen.model.Bound;
import dev.joingen.model.Expr;
import dev.joingen.model.Op;
import dev.joingen.model.Type;
import dev.joingen.relation.Relation;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A relation, with what the next part of a block can see of its rows.
 *
 * @param time null if the rows have none
 * @param bounds null unless the rows have come out of windows
 */
record Rows(
        Relation relation,
        Scope scope,
        @Nullable Expr time,
        @Nullable Bounds bounds) {
    /** The windows that rows have come out of. A bound is null if a view has not selected it. */
    record Bounds(
            Bound.Window window,
            @Nullable Expr start,
            @Nullable Expr end) {
        /** Those that the operator itself gives. */
        static Bounds own(Bound.Window window) {
            return new Bounds(window, new Expr.WindowBound(false, false), new Expr.WindowBound(true, false));
        }

        Bounds map(Function<Expr, @Nullable Expr> change) {
            return new Bounds(
                    window, start == null ? null : change.apply(start), end == null ? null : change.apply(end));
        }

        Stream<Expr> both() {
            return Stream.of(start, end).filter(Objects::nonNull);
        }

        /** Whether these expressions tell one window from all others. */
        boolean areFixedBy(List<Expr> keys) {
            boolean hasStart = start != null && keys.contains(start);
            boolean hasEnd = end != null && keys.contains(end);
            return window instanceof Bound.FixedWindow
                    ? hasEnd || (hasStart && !(window instanceof Bound.Cumulative))
                    : hasStart && hasEnd;
        }

        /** It is empty if the end is not there and does not follow from the start. */
        Optional<Expr> lastMillisecond() {
            if (end != null) {
                return Optional.of(moved(end, -1));
            }
            return start != null
                            && window instanceof Bound.FixedWindow fixed
                            && fixed.longest().equals(fixed.size())
                    ? Optional.of(moved(start, fixed.size().toMillis() - 1))
                    : Optional.empty();
        }

        private static Expr moved(Expr time, long millis) {
            return Expr.Call.strict(Op.PLUS_MILLIS, Type.Simple.TIMESTAMP, time, Expr.Literal.of(millis));
        }
    }

    /** The rows of an input, a view or a join. */
    static Rows of(Relation relation, Scope scope, @Nullable Bounds bounds) {
        return new Rows(
                relation,
                scope,
                relation.traits().time(relation.traits().timedBy()).orElse(null),
                bounds);
    }

    boolean changes() {
        return relation.traits().changes();
    }
}
