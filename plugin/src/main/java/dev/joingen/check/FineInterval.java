package dev.joingen.check;

import static java.util.Objects.requireNonNull;

import dev.joingen.diagnostic.Span;
import dev.joingen.model.Bound;
import dev.joingen.model.Coercion;
import dev.joingen.model.Expr;
import dev.joingen.model.Formula;
import dev.joingen.model.Name;
import dev.joingen.model.Op;
import dev.joingen.model.Type;
import dev.joingen.model.Words;
import dev.joingen.relation.Traits;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An interval between times of which one has digits below a millisecond. Operators go by milliseconds. So they get the interval with both of
 * its ends, which holds every pair, and a condition that tests the exact distance.
 */
record FineInterval(Bound.Interval written, Expr leftTime, Expr rightTime, Span span) {
    /** It is empty for any other bound, and where the step has an error. */
    static Optional<FineInterval> of(Bound bound, Traits left, Traits right, Span span) {
        if (!(bound instanceof Bound.Interval interval)) {
            return Optional.empty();
        }
        Name origin = interval.of();
        Optional<Expr> leftTime = left.time(left.timedBy().stream()
                .filter(input -> origin == null || input.name().equals(origin.text()))
                .toList());
        Optional<Expr> rightTime = right.time(right.timedBy());
        List<Type> types = Stream.of(leftTime, rightTime)
                .flatMap(Optional::stream)
                .map(Expr::type)
                .filter(Type::isTimestamp)
                .toList();
        return types.size() == 2 && types.stream().anyMatch(Type::isFineTimestamp)
                ? Optional.of(new FineInterval(interval, leftTime.orElseThrow(), rightTime.orElseThrow(), span))
                : Optional.empty();
    }

    Bound bound() {
        return new Bound.Interval(written.from(), written.to(), false, false, written.of());
    }

    /** The test of the distance, and then the spec's own condition. */
    Formula condition(@Nullable Formula own) {
        Expr[] tests = Stream.concat(
                        Stream.of(
                                compared(written.fromExclusive() ? Op.GREATER : Op.AT_LEAST, written.from()),
                                compared(written.toExclusive() ? Op.LESS : Op.AT_MOST, written.to())),
                        Stream.ofNullable(own).map(Formula::expr))
                .toArray(Expr[]::new);
        String text = "exact distance in " + (written.fromExclusive() ? "(" : "[") + Words.length(written.from()) + ", "
                + Words.length(written.to()) + (written.toExclusive() ? ")" : "]");
        return new Formula(
                Expr.Call.strict(Op.AND, Type.Simple.BOOLEAN, tests),
                own == null ? text : text + " AND (" + own.text() + ")",
                own == null ? span : own.span());
    }

    private Expr compared(Op op, Duration distance) {
        Type type = requireNonNull(Coercion.common(leftTime.type(), rightTime.type()));
        Expr end = Expr.Call.strict(
                Op.PLUS_MILLIS, type, Coercion.cast(leftTime, type), Expr.Literal.of(distance.toMillis()));
        return Expr.Call.strict(op, Type.Simple.BOOLEAN, Coercion.cast(rightTime, type), end);
    }
}
