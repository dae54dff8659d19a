package dev.joingen.function;

import dev.joingen.diagnostic.Mistake;
import dev.joingen.model.Expr;
import dev.joingen.model.Type.Simple;
import dev.joingen.support.expr.Times;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;

/** Types the functions of times that take a unit or a pattern. */
final class TimeRules {
    private TimeRules() {}

    static Expr difference(Arguments arguments) {
        arguments.requireCount(3, 3);
        Arguments.TimeUnit unit = arguments
                .timeUnit(0)
                .orElseThrow(() -> new Mistake(
                        arguments.span(0), "TIMESTAMPDIFF takes a unit first", "such as TIMESTAMPDIFF(MINUTE, a, b)"));
        if (!unit.months() && unit.amount() == 1) {
            throw new Mistake(arguments.span(0), "the smallest unit of TIMESTAMPDIFF is SECOND");
        }
        return Signature.of(
                        Simple.INT,
                        Times.class,
                        unit.months() ? "monthsBetween" : "between",
                        Simple.TIMESTAMP,
                        Simple.TIMESTAMP,
                        Simple.INT)
                .call(
                        unit.months() ? "MONTHS_BETWEEN" : "UNITS_BETWEEN",
                        List.of(
                                arguments.as(1, Simple.TIMESTAMP),
                                arguments.as(2, Simple.TIMESTAMP),
                                Expr.Literal.of(unit.amount())));
    }

    /** A literal pattern is tried now. Any other can fail on a row. */
    static Expr format(Arguments arguments) {
        arguments.requireCount(2, 2);
        Optional<String> pattern = arguments.literalText(1);
        try {
            pattern.ifPresent(text ->
                    DateTimeFormatter.ofPattern(text).formatTo(LocalDateTime.MIN.withYear(2000), new StringBuilder()));
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new Mistake(
                    arguments.span(1),
                    "this is not a pattern of a date and a time: " + e.getMessage(),
                    "such as 'yyyy-MM-dd HH:mm'");
        }
        Signature format = Signature.of(Simple.STRING, Times.class, "format", Simple.TIMESTAMP, Simple.STRING);
        return (pattern.isPresent() ? format : format.orFails()).call("DATE_FORMAT", arguments);
    }
}
