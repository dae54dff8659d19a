package dev.joingen.model;

import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One value that an aggregate accumulates. SQL's functions are expressions over these: {@code AVG} is a sum divided by a count.
 *
 * @param value null for a count. Only {@code ARRAY} takes NULL values.
 * @param filter which rows count, or null for all
 * @param descending with ORDER BY, the direction of each key. The value is then a row of those keys and the element.
 * @param result the field by which expressions read it
 */
public record AggregateCall(
        Kind kind, @Nullable Formula value, @Nullable Formula filter, List<Boolean> descending, Field result) {
    /** What is made of the values. A sum of none is 0; an extreme or an array of none is NULL. */
    public enum Kind {
        COUNT,
        SUM,
        MIN,
        MAX,
        COUNT_DISTINCT,
        SUM_DISTINCT,
        ARRAY,
        ARRAY_DISTINCT
    }

    public Stream<Formula> formulas() {
        return Stream.of(value, filter).filter(Objects::nonNull);
    }

    public boolean goesByArrival() {
        return value != null && value.expr().calls(Routine.Trait.ARRIVAL);
    }

    public AggregateCall withFormulas(UnaryOperator<Formula> change) {
        return new AggregateCall(
                kind,
                value == null ? null : change.apply(value),
                filter == null ? null : change.apply(filter),
                descending,
                result);
    }

    /** Whether it must keep the values themselves. An extreme does only if rows can be taken back. */
    public boolean keepsValues(boolean retracts) {
        return switch (kind) {
            case COUNT, SUM -> false;
            case MIN, MAX -> retracts;
            case COUNT_DISTINCT, SUM_DISTINCT, ARRAY, ARRAY_DISTINCT -> true;
        };
    }
}
