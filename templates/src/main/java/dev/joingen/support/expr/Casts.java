package dev.joingen.support.expr;

import dev.joingen.support.Printable;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code CAST} from and to strings. */
public final class Casts {
    private static final DateTimeFormatter TEXT =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.US).withZone(ZoneOffset.UTC);
    private static final Pattern WHOLE = Pattern.compile(" *+([+-]?+)(\\d*+)(\\.\\d*+)? *+");
    private static final Pattern DATE = Pattern.compile("(\\d{1,4})(?:-(\\d{1,2})(?:-(\\d{1,2}))?)?(?: .*)?");
    private static final DateTimeFormatter TIMESTAMP = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-M-d[ H:m:s")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .optionalEnd()
            .toFormatter(Locale.ROOT);

    private Casts() {}

    public static short toShort(String text) {
        return (short) toWhole(text, Short.MIN_VALUE, Short.MAX_VALUE, "a short");
    }

    public static int toInt(String text) {
        return (int) toWhole(text, Integer.MIN_VALUE, Integer.MAX_VALUE, "an int");
    }

    public static long toLong(String text) {
        return toWhole(text, Long.MIN_VALUE, Long.MAX_VALUE, "a long");
    }

    /** A fraction is cut off. */
    private static long toWhole(String text, long least, long most, String type) {
        Matcher parts = WHOLE.matcher(text);
        if (!parts.matches() || (parts.group(2).isEmpty() && parts.group(3) == null)) {
            throw refusal(text, type);
        }
        long value = parsed(text, type, () -> Long.parseLong(parts.group(1) + "0" + parts.group(2)));
        if (value < least || value > most) {
            throw refusal(text, type);
        }
        return value;
    }

    public static float toFloat(String text) {
        return parsed(text, "a float", () -> Float.parseFloat(text));
    }

    public static double toDouble(String text) {
        return parsed(text, "a double", () -> Double.parseDouble(text));
    }

    public static BigDecimal toDecimal(String text, int precision, int scale) {
        String type = "a decimal(" + precision + "," + scale + ")";
        BigDecimal value = Decimals.fit(parsed(text, type, () -> new BigDecimal(text.trim())), precision, scale);
        if (value == null) {
            throw refusal(text, type);
        }
        return value;
    }

    public static boolean toBoolean(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "t", "true", "y", "yes", "1" -> true;
            case "f", "false", "n", "no", "0" -> false;
            default -> throw refusal(text, "a boolean");
        };
    }

    public static LocalDate toDate(String text) {
        Matcher parts = DATE.matcher(text.trim());
        if (!parts.matches()) {
            throw refusal(text, "a date");
        }
        return parsed(text, "a date", () -> LocalDate.of(part(parts, 1), part(parts, 2), part(parts, 3)));
    }

    private static int part(Matcher date, int group) {
        return date.group(group) == null ? 1 : Integer.parseInt(date.group(group));
    }

    public static Instant toTimestamp(String text) {
        return toExactTimestamp(text).truncatedTo(ChronoUnit.MILLIS);
    }

    static Instant toExactTimestamp(String text) {
        TemporalAccessor parts = parsed(text, "a timestamp (yyyy-MM-dd HH:mm:ss)", () -> TIMESTAMP.parse(text));
        LocalTime time = Objects.requireNonNullElse(parts.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
        return LocalDate.from(parts).atTime(time).toInstant(ZoneOffset.UTC);
    }

    public static String toText(Instant time) {
        return TEXT.format(time);
    }

    static <T> T parsed(String text, String type, Supplier<T> parser) {
        try {
            return parser.get();
        } catch (NumberFormatException | DateTimeException e) {
            throw refusal(text, type);
        }
    }

    private static IllegalArgumentException refusal(String text, String type) {
        return new IllegalArgumentException(Printable.quoted(text) + " is not " + type);
    }
}
