package dev.joingen.relation;

import dev.joingen.diagnostic.Span;
import dev.joingen.model.Endpoint;
import dev.joingen.model.Expr;
import dev.joingen.model.Field;
import dev.joingen.model.Formula;
import dev.joingen.model.Op;
import dev.joingen.model.Origin;
import dev.joingen.model.Type;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A checked input.
 *
 * @param computed the formulas of its computed fields, over the others
 * @param readerSchema the text of its Avro schema, if that has defaults or aliases
 */
public record Input(
        String name,
        Span span,
        String description,
        List<Field> fields,
        @Nullable Time time,
        List<Field> primaryKey,
        @Nullable Formula filter,
        @Nullable Endpoint source,
        Map<Field, Formula> computed,
        @Nullable Dedupe dedupe,
        @Nullable Origin origin,
        @Nullable String readerSchema,
        Kind kind) {
    /** Where the rows come from. */
    public enum Kind {
        /** The spec's {@code inputs}. */
        DECLARED,
        /** A view or an earlier step, which only appends. Its rows are never late. */
        RESULT,
        /** A view whose rows change. Each retraction brings the whole row that goes. */
        CHANGING_RESULT
    }

    /** The rows of a view or of an earlier step. The time is one of the fields, or null. */
    public static Input ofResult(
            String name, Span span, String description, List<Field> fields, @Nullable Field time, boolean changes) {
        return new Input(
                name,
                span,
                description,
                fields,
                time == null ? null : new Time(time, Duration.ZERO, null, false, null, null),
                List.of(),
                null,
                null,
                Map.of(),
                null,
                null,
                null,
                changes ? Kind.CHANGING_RESULT : Kind.RESULT);
    }

    public boolean isDeclared() {
        return kind == Kind.DECLARED;
    }

    public record Dedupe(List<Field> by, Duration within, boolean keepsLast) {}

    /** The fields for which whoever makes a row gives a value. */
    public List<Field> given() {
        return fields.stream().filter(Field::isGiven).toList();
    }

    /** An input's event time. */
    public record Time(
            Field field,
            Duration delay,
            @Nullable Duration idle,
            boolean advancesWhenIdle,
            @Nullable Duration maxDrift,
            @Nullable Duration maxAhead) {}

    /** The parts of its filter that test only which table or topic a change is from. It is empty if there are none. */
    public Optional<Formula> filterOnOrigin() {
        return Optional.ofNullable(filter)
                .flatMap(whole -> conjuncts(whole.expr())
                        .filter(part -> part.fields().findAny().isPresent()
                                && part.fields().allMatch(Field::tellsOrigin)
                                && !part.canThrow())
                        .reduce((a, b) -> Expr.Call.strict(Op.AND, Type.Simple.BOOLEAN, a, b))
                        .map(whole::with));
    }

    /** Whether a row can fail the filter, and still be of the table whose row it then deletes. */
    public boolean filtersOnValues() {
        return filter != null
                && conjuncts(filter.expr())
                        .anyMatch(part -> !part.fields().allMatch(Field::tellsOrigin)
                                && !part.fields().allMatch(primaryKey::contains));
    }

    private static Stream<Expr> conjuncts(Expr test) {
        return test instanceof Expr.Call call && call.op() == Op.AND
                ? call.args().stream().flatMap(Input::conjuncts)
                : Stream.of(test);
    }

    /** Whether its time has digits below a millisecond. */
    public boolean hasFineTime() {
        return time != null && time.field().type().isFineTimestamp();
    }

    public boolean isStampedOnArrival() {
        return time != null && time.field().isArrival();
    }

    /** Whether a later row can replace or delete an earlier one. */
    public boolean isChanging() {
        return kind == Kind.CHANGING_RESULT || !primaryKey.isEmpty() || (source != null && source.isChangelog());
    }
}
