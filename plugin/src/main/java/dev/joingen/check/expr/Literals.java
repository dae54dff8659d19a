package dev.joingen.check.expr;

import dev.joingen.diagnostic.Hints;
import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.Span;
import dev.joingen.model.Expr;
import dev.joingen.model.Type;
import dev.joingen.model.Type.Simple;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads literals, with the types that Flink SQL gives them. */
final class Literals {
    private static final Map<String, Long> MILLIS = Map.of(
            "MILLISECOND",
            1L,
            "SECOND",
            1_000L,
            "MINUTE",
            60_000L,
            "HOUR",
            3_600_000L,
            "DAY",
            86_400_000L,
            "WEEK",
            604_800_000L);
    private static final Map<String, Long> MONTHS = Map.of("MONTH", 1L, "QUARTER", 3L, "YEAR", 12L);
    private static final long MOST_YEARS = 10_000;

    private Literals() {}

    /** Without its quotes, and with the doubled ones inside made single. */
    static String unquoted(String quoted) {
        String quote = quoted.substring(0, 1);
        return quoted.substring(1, quoted.length() - 1).replace(quote + quote, quote);
    }

    static Expr.Literal text(String quoted) {
        return new Expr.Literal(Simple.STRING, unquoted(quoted));
    }

    static Expr.Literal keyword(String word) {
        return word.equals("NULL")
                ? new Expr.Literal(Simple.NULL, null)
                : new Expr.Literal(Simple.BOOLEAN, word.equals("TRUE"));
    }

    static Expr.Literal number(String text, Span span) {
        if (text.contains("e") || text.contains("E")) {
            double value = Double.parseDouble(text);
            if (Double.isInfinite(value)) {
                throw new Mistake(span, "the number is too large for a double");
            }
            return new Expr.Literal(Simple.DOUBLE, value);
        }
        int digits = text.replace(".", "").length();
        if (digits > Type.Decimal.MOST_DIGITS) {
            throw new Mistake(span, "an exact number has at most 38 digits", "add e0 to make it a double");
        }
        return exact(new BigDecimal(text), digits);
    }

    static Expr.Literal exact(BigDecimal value, int digits) {
        return value.scale() == 0 && value.unscaledValue().bitLength() < Long.SIZE
                ? Expr.Literal.of(value.longValue())
                : new Expr.Literal(new Type.Decimal(digits, value.scale()), value);
    }

    static Expr.Literal time(String text, Type type, ZoneId zone, Span span) {
        try {
            if (type == Simple.DATE) {
                return new Expr.Literal(type, LocalDate.parse(text));
            }
            if (type == Simple.TIME) {
                return new Expr.Literal(type, LocalTime.parse(text).truncatedTo(ChronoUnit.MICROS));
            }
            String iso = text.contains(":") ? text.replace(' ', 'T').replaceFirst("Z$", "") : text + "T00:00";
            if (type.isDateTime() && text.matches("\\d.*\\d")) {
                LocalDateTime local = LocalDateTime.parse(iso);
                return new Expr.Literal(
                        Simple.dateTime(holding(local.toInstant(ZoneOffset.UTC)).digitsOfSeconds()), local);
            }
            Instant time = LocalDateTime.parse(iso)
                    .atZone(text.endsWith("Z") ? ZoneOffset.UTC : zone)
                    .toInstant();
            if (text.matches("\\d.*")) {
                return new Expr.Literal(holding(time), time);
            }
        } catch (DateTimeException e) {
            // Reported below.
        }
        throw new Mistake(
                span,
                "'" + text + "' is not a " + type,
                type == Simple.DATE
                        ? "such as '2026-01-31'"
                        : type == Simple.TIME ? "such as '10:00:00'" : "such as '2026-01-31 10:00:00.000', in " + zone);
    }

    private static Type holding(Instant time) {
        if (time.equals(time.truncatedTo(ChronoUnit.MILLIS))) {
            return Simple.TIMESTAMP;
        }
        return time.equals(time.truncatedTo(ChronoUnit.MICROS)) ? Simple.TIMESTAMP_MICROS : Simple.TIMESTAMP_NANOS;
    }

    static Syntax.Interval interval(String amount, String unit, Span span) {
        Syntax.Interval one = unit(unit, span);
        if (!amount.matches("[+-]?[0-9]{1,15}(\\.[0-9]{1,9})?")) {
            throw new Mistake(span, "'" + amount + "' is not a number", "such as INTERVAL '15' MINUTE");
        }
        BigDecimal total = new BigDecimal(amount).multiply(BigDecimal.valueOf(one.amount()));
        long most = MOST_YEARS * (one.months() ? 12 : Duration.ofDays(366).toMillis());
        if (total.stripTrailingZeros().scale() > 0 || total.abs().compareTo(BigDecimal.valueOf(most)) > 0) {
            throw new Mistake(span, "an interval is whole milliseconds or months, up to " + MOST_YEARS + " years");
        }
        return new Syntax.Interval(total.longValue(), one.months(), span);
    }

    /** One of the unit. */
    static Syntax.Interval unit(String name, Span span) {
        String unit = name.toUpperCase(Locale.ROOT).replaceFirst("S$", "");
        Long amount = MILLIS.containsKey(unit) ? MILLIS.get(unit) : MONTHS.get(unit);
        if (amount == null) {
            List<String> units = List.of("SECOND", "MINUTE", "HOUR", "DAY", "WEEK", "MONTH", "QUARTER", "YEAR");
            throw new Mistake(span, "there is no unit of time '" + name + "'", Hints.choose(unit, units));
        }
        return new Syntax.Interval(amount, MONTHS.containsKey(unit), span);
    }
}
