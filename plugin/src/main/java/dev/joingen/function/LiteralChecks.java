package dev.joingen.function;

import dev.joingen.diagnostic.Mistake;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Finds at build time the literal patterns, paths and zones with which a function would fail the job. */
final class LiteralChecks {
    private LiteralChecks() {}

    static void apply(Arguments arguments, int index, Consumer<String> check) {
        try {
            arguments.literalText(index).ifPresent(check);
        } catch (IllegalArgumentException e) {
            throw new Mistake(arguments.span(index), String.valueOf(e.getMessage()));
        }
    }

    static void regularExpression(String text) {
        try {
            Pattern unused = Pattern.compile(text);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException("this is not a regular expression: " + e.getDescription(), e);
        }
    }

    static void timePattern(String text) {
        try {
            DateTimeFormatter.ofPattern(text).formatTo(Instant.EPOCH.atZone(ZoneOffset.UTC), new StringBuilder());
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new IllegalArgumentException(
                    "this is not a pattern of a date and a time, such as 'yyyy-MM-dd HH:mm': " + e.getMessage(), e);
        }
    }

    static void zone(String text) {
        try {
            ZoneId unused = ZoneId.of(text);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("there is no time zone '" + text + "'", e);
        }
    }
}
