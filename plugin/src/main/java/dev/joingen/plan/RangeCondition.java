package dev.joingen.plan;

import dev.joingen.model.Bound;
import dev.joingen.model.Expr;
import dev.joingen.model.Formula;
import dev.joingen.model.Op;
import dev.joingen.model.Routine;
import dev.joingen.model.Type;
import dev.joingen.relation.Input;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The part of a keyless lookup's condition that an index can answer: {@code start <= greatestStart AND end >= leastEnd}, where a table's row
 * gives the start and the end, and a left row the other two. {@code ip BETWEEN first AND last} is such a condition.
 */
public record RangeCondition(Formula start, Formula end, Formula greatestStart, Formula leastEnd) {
    /** A comparison, as {@code lower <= higher}. */
    private record Ordered(Expr lower, Expr higher) {}

    /** It is empty unless the step is a lookup without keys whose condition limits the table's rows from both sides. */
    public static Optional<RangeCondition> of(JoinNode step) {
        Formula condition = step.condition();
        if (condition == null || step.hasKeys() || !(step.bound() instanceof Bound.Lookup)) {
            return Optional.empty();
        }
        Input left = step.left().input();
        Input table = step.right().input();
        List<Ordered> tests =
                conjuncts(condition.expr()).flatMap(RangeCondition::ordered).toList();
        return between(tests, table, left)
                .flatMap(start -> between(tests, left, table)
                        .map(end -> new RangeCondition(
                                condition.with(start.lower()),
                                condition.with(end.higher()),
                                condition.with(start.higher()),
                                condition.with(end.lower()))));
    }

    private static Stream<Expr> conjuncts(Expr test) {
        return test instanceof Expr.Call call && call.op() == Op.AND
                ? call.args().stream().flatMap(RangeCondition::conjuncts)
                : Stream.of(test);
    }

    /** An index computes its values for every row, so they must not fail on one that the condition would have passed over. */
    private static Stream<Ordered> ordered(Expr test) {
        if (!(test instanceof Expr.Call call)
                || !call.op().isComparison()
                || call.canThrow()
                || call.calls(Routine.Trait.VOLATILE)
                || !areComparable(call.arg(0).type(), call.arg(1).type())) {
            return Stream.empty();
        }
        return switch (call.op()) {
            case LESS, AT_MOST -> Stream.of(new Ordered(call.arg(0), call.arg(1)));
            case GREATER, AT_LEAST -> Stream.of(new Ordered(call.arg(1), call.arg(0)));
            default -> Stream.empty();
        };
    }

    private static boolean areComparable(Type one, Type other) {
        return (one instanceof Type.Decimal && other instanceof Type.Decimal)
                || (one.equals(other)
                        && (one.isNumber() || one.isTime() || one == Type.Simple.TIME || one == Type.Simple.STRING));
    }

    private static Optional<Ordered> between(List<Ordered> tests, Input lower, Input higher) {
        return tests.stream()
                .filter(test -> readsOnly(test.lower(), lower) && readsOnly(test.higher(), higher))
                .findFirst();
    }

    private static boolean readsOnly(Expr value, Input input) {
        return value.fields().findAny().isPresent() && value.fields().allMatch(input.fields()::contains);
    }
}
