package dev.joingen.relation;

import dev.joingen.diagnostic.Span;
import dev.joingen.model.Endpoint;
import dev.joingen.model.Field;
import dev.joingen.model.Formula;
import dev.joingen.model.Origin;
import java.time.Duration;
import java.util.List;
import java.util.Map;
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
        @Nullable String readerSchema) {

    public record Dedupe(List<Field> by, Duration within) {}

    /** The fields for which whoever makes a row gives a value. */
    public List<Field> given() {
        return fields.stream().filter(Field::isGiven).toList();
    }

    /** An input's event time. */
    public record Time(
            Field field,
            Duration delay,
            @Nullable Duration idle,
            @Nullable Duration maxDrift,
            @Nullable Duration maxAhead) {}

    public boolean isStampedOnArrival() {
        return time != null && time.field().isArrival();
    }

    /** Whether a later row can replace or delete an earlier one. */
    public boolean isChanging() {
        return !primaryKey.isEmpty() || (source != null && source.isChangelog());
    }
}
