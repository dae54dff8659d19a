package dev.joingen.support.format;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One record of a file: a row, or why there is none.
 *
 * @param line where the record begins, from 1
 * @param raw the record's text, made only if it is wanted, which must be before the next record is read
 */
public record Decoded<R>(
        long line, @Nullable R row, @Nullable String error, Supplier<String> raw) {
    public static <R> Decoded<R> of(long line, Supplier<R> row, Supplier<String> raw) {
        try {
            return new Decoded<>(line, row.get(), null, raw);
        } catch (BadValue e) {
            return new Decoded<>(line, null, e.getMessage(), raw);
        }
    }
}
