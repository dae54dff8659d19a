package dev.joingen.spec;

import dev.joingen.diagnostic.Hints;
import dev.joingen.diagnostic.Mistake;
import dev.joingen.support.format.TimeFormat;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads values of the simple kinds. Each method throws a {@link Mistake} where the value is of another. */
final class Scalars {
    private static final Pattern DURATION_PART = Pattern.compile("(\\d{1,15}(?:\\.\\d{1,9})?)\\s*([a-zA-Z]+)\\s*");
    private static final Duration LONGEST = Duration.ofDays(365L * 1_000);
    private static final String DURATION_HINT = "write 250ms, 5s, 15m, 2h or 7d";

    private Scalars() {}

    static Value.Text text(Value value, String what) {
        if (!(value instanceof Value.Text text)) {
            throw new Mistake(value.span(), what + " takes one value here, not a list or a mapping");
        }
        if (text.span().text().isEmpty()) {
            throw new Mistake(value.span(), what + " has no value");
        }
        return text;
    }

    static List<Value.Text> texts(Value value, String what) {
        if (!(value instanceof Value.Items list)) {
            return List.of(text(value, what));
        }
        if (list.items().isEmpty()) {
            throw new Mistake(value.span(), what + " is an empty list");
        }
        return list.items().stream().map(item -> text(item, what)).toList();
    }

    /** A key without a value counts as an empty mapping. */
    static List<Value.Entry> entries(Value value, String what) {
        if (value instanceof Value.Entries mapping) {
            return mapping.entries();
        }
        if (value.span().text().isEmpty()) {
            return List.of();
        }
        throw new Mistake(value.span(), what + " takes keys with values", "such as {key: value}");
    }

    static boolean flag(Value.Text value) {
        return choice(value, "truth value", List.of("true", "false")).equals("true");
    }

    static int count(Value.Text value) {
        if (!value.text().matches("0*[1-9]\\d{0,8}")) {
            throw new Mistake(value.span(), "'" + value.text() + "' is not a whole number above 0");
        }
        return Integer.parseInt(value.text());
    }

    static String choice(Value.Text value, String what, Collection<String> choices) {
        String word = value.text().toLowerCase(Locale.ROOT);
        if (!choices.contains(word)) {
            throw new Mistake(
                    value.span(), "there is no " + what + " '" + value.text() + "'", Hints.choose(word, choices));
        }
        return word;
    }

    /** The one whose text it is. */
    static <T> T named(Value.Text text, String what, T[] all) {
        List<String> names = Arrays.stream(all).map(Object::toString).toList();
        return all[names.indexOf(choice(text, what, names))];
    }

    /** In the form that {@link Instant#toString} has. */
    static String instant(Value.Text value) {
        try {
            Instant instant = OffsetDateTime.parse(value.text()).toInstant();
            if (instant.equals(instant.truncatedTo(ChronoUnit.MILLIS))) {
                return instant.toString();
            }
        } catch (DateTimeException e) { // Reported below.
        }
        throw new Mistake(
                value.span(),
                "'" + value.text() + "' is no instant in whole milliseconds",
                "such as 2026-01-01T00:00:00Z");
    }

    static ZoneId zone(Value.Text value) {
        try {
            return ZoneId.of(value.text());
        } catch (DateTimeException e) {
            throw new Mistake(
                    value.span(),
                    "there is no time zone '" + value.text() + "'",
                    Hints.nearest(value.text(), new TreeSet<>(ZoneId.getAvailableZoneIds()))
                            .map(zone -> "did you mean '" + zone + "'?")
                            .orElse("name a region, such as Europe/Paris, or an offset, such as +02:00"));
        }
    }

    /** One of the {@link TimeFormat#NAMES}, or a pattern. */
    static String timeFormat(Value.Text value) {
        if (TimeFormat.NAMES.contains(value.text())) {
            return value.text();
        }
        try {
            TimeFormat unused = TimeFormat.of(value.text());
        } catch (IllegalArgumentException e) {
            throw new Mistake(
                    value.span(),
                    "'" + value.text() + "' is neither a unit nor a date pattern: " + e.getMessage(),
                    Hints.choose(value.text(), TimeFormat.NAMES));
        }
        String letters = value.text().replaceAll("'[^']*'", "");
        if (letters.contains("Y") && !letters.contains("w")) {
            throw new Mistake(value.span(), "Y in a pattern is the year of the week", "write yyyy for the year");
        }
        return value.text();
    }

    static Duration positive(Value.Text value) {
        Duration duration = duration(value);
        if (duration.isNegative() || duration.isZero()) {
            throw new Mistake(value.span(), "this duration must be above 0");
        }
        return duration;
    }

    static Duration notNegative(Value.Text value) {
        Duration duration = duration(value);
        if (duration.isNegative()) {
            throw new Mistake(value.span(), "this duration cannot be negative");
        }
        return duration;
    }

    static Duration duration(Value.Text value) {
        String text = value.text().strip();
        if (text.matches("[+-]?0+")) {
            return Duration.ZERO;
        }
        if (text.matches("[+-]?[\\d.]+")) {
            throw new Mistake(value.span(), "the duration " + text + " has no unit", DURATION_HINT);
        }
        String unsigned = text.replaceFirst("^[+-]", "");
        BigDecimal millis = unsigned.matches("(?i)P.*") ? iso(unsigned, value) : parts(unsigned, value);
        if (millis.compareTo(BigDecimal.valueOf(LONGEST.toMillis())) > 0) {
            throw new Mistake(value.span(), "the duration is longer than the limit of 1000 years");
        }
        if (millis.stripTrailingZeros().scale() > 0) {
            throw new Mistake(value.span(), "times are in milliseconds, and this duration has a part of one");
        }
        return Duration.ofMillis(text.startsWith("-") ? -millis.longValue() : millis.longValue());
    }

    private static BigDecimal iso(String text, Value.Text value) {
        try {
            Duration duration = Duration.parse(text);
            if (!text.contains("-")) {
                return BigDecimal.valueOf(duration.getSeconds(), -3).add(BigDecimal.valueOf(duration.getNano(), 6));
            }
        } catch (DateTimeException e) {
            // Reported below.
        }
        throw notADuration(value);
    }

    private static BigDecimal parts(String text, Value.Text value) {
        BigDecimal millis = BigDecimal.ZERO;
        Matcher part = DURATION_PART.matcher(text);
        int at = 0;
        do {
            if (!part.region(at, text.length()).lookingAt()) {
                throw notADuration(value);
            }
            millis = millis.add(new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(unit(part.group(2), value))));
            at = part.end();
        } while (at < text.length());
        return millis;
    }

    private static long unit(String unit, Value.Text value) {
        // A capital M could as well mean months.
        return switch (unit.equals("M") ? unit : unit.toLowerCase(Locale.ROOT)) {
            case "ms", "milli", "millis", "millisecond", "milliseconds" -> 1;
            case "s", "sec", "secs", "second", "seconds" -> 1_000;
            case "m", "min", "mins", "minute", "minutes" -> 60_000;
            case "h", "hour", "hours" -> 3_600_000;
            case "d", "day", "days" -> 86_400_000;
            default -> throw notADuration(value);
        };
    }

    private static Mistake notADuration(Value.Text value) {
        boolean parameter = value.text().contains("${");
        return new Mistake(
                value.span(),
                "'" + value.text() + "' is not a duration",
                parameter ? "${ } is filled in only in sources, sinks and job" : DURATION_HINT);
    }
}
