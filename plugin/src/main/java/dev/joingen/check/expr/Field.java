package dev.joingen.check.expr;

import dev.joingen.spec.Type;
import org.jspecify.annotations.Nullable;

/**
 * A field of an input.
 *
 * @param format how a source writes a timestamp or a date
 * @param from its column or path in the source, if that is not its name
 */
public record Field(
        String input,
        String name,
        Type type,
        boolean nullable,
        @Nullable String format,
        @Nullable String from,
        String description) {}
