package dev.joingen.check;

import dev.joingen.check.expr.Field;
import dev.joingen.check.expr.Formula;
import dev.joingen.diagnostic.Span;
import dev.joingen.spec.Endpoint;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A checked input. */
public record Input(
        String name,
        Span span,
        String description,
        List<Field> fields,
        @Nullable Time time,
        List<Field> primaryKey,
        @Nullable Formula filter,
        @Nullable Endpoint source) {

    /** An input's event time. */
    public record Time(
            Field field,
            Duration delay,
            @Nullable Duration idle,
            @Nullable Duration maxDrift) {}

    public boolean isStampedOnArrival() {
        return time != null && time.field().isArrival();
    }

    /** Whether a later row can replace or delete an earlier one. */
    public boolean isChanging() {
        return !primaryKey.isEmpty() || (source != null && source.isChangelog());
    }
}
