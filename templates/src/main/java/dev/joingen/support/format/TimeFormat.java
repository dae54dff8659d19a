package dev.joingen.support.format;

import dev.joingen.support.JobException;
import dev.joingen.support.Printable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a timestamp is written: ISO-8601, a count since the epoch, or a pattern. */
public final class TimeFormat {
    private static final Pattern NUMBER = Pattern.compile("[+-]?\\d{1,19}(\\.\\d{0,18})?([eE][+-]?\\d{1,2})?");
    private static final DateTimeFormatter ISO_8601 = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .optionalStart()
            .appendLiteral('T')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .appendPattern("[ ]")
            .optionalStart()
            .parseLenient()
            .appendOffset("+HH", "Z")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);
    private static final int DATE_LENGTH = "2026-01-01".length();

    public static final TimeFormat ISO = new TimeFormat("ISO-8601", ISO_8601, 0);

    private final String name;
    private final @Nullable DateTimeFormatter formatter;

    /** For a count: the places by which its point moves to the right to give milliseconds. */
    private final int places;

    private TimeFormat(String name, @Nullable DateTimeFormatter formatter, int places) {
        this.name = name;
        this.formatter = formatter;
        this.places = places;
    }

    /** {@code iso}, {@code epoch-seconds}, {@code epoch-millis}, {@code epoch-micros}, {@code epoch-nanos} or a pattern. */
    public static TimeFormat of(String format) {
        return switch (format) {
            case "iso" -> ISO;
            case "epoch-seconds" -> new TimeFormat(format, null, 3);
            case "epoch-millis" -> new TimeFormat(format, null, 0);
            case "epoch-micros" -> new TimeFormat(format, null, -3);
            case "epoch-nanos" -> new TimeFormat(format, null, -6);
            default -> new TimeFormat(format, strict(format), 0);
        };
    }

    /** The format, if it is one. The owner is the sink whose option it is. */
    public static String checked(String format, String owner) {
        try {
            of(format);
            return format;
        } catch (IllegalArgumentException e) {
            throw new JobException(
                    "timestamps of " + owner + " must be epoch-seconds, epoch-millis, epoch-micros or a pattern");
        }
    }

    /** What a source with types has for a time in this format. */
    Structure.Simple structure() {
        return formatter == null
                ? Structure.Simple.LONG
                : name.equals(ISO.name) ? Structure.Simple.TIMESTAMP : Structure.Simple.STRING;
    }

    /** The time as such a source has it. */
    Object typed(Instant time, ZoneId zone) {
        return switch (structure()) {
            case LONG ->
                BigDecimal.valueOf(time.toEpochMilli()).movePointLeft(places).longValue();
            case STRING -> plain(time, zone);
            default -> time;
        };
    }

    /** A value that is a time already is not subject to the format. */
    Instant read(Object plain, ZoneId zone) {
        try {
            if (plain instanceof LocalDateTime local) {
                return Instant.ofEpochMilli(local.atZone(zone).toInstant().toEpochMilli());
            }
            return plain instanceof Instant time
                    ? Instant.ofEpochMilli(time.toEpochMilli())
                    : parse(Json.text(plain).strip(), zone);
        } catch (ArithmeticException e) {
            throw BadValue.isNot(plain, "a timestamp");
        }
    }

    /** Refuses 30 February, which Java's default would read as the 28th. Strict parsing of yyyy needs an era. */
    static DateTimeFormatter strict(String pattern) {
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                .parseDefaulting(ChronoField.ERA, 1)
                .toFormatter(Locale.US)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    Instant parse(String text, ZoneId zone) {
        try {
            return Instant.ofEpochMilli(formatter == null ? count(text) : written(text, formatter, zone));
        } catch (DateTimeException | ArithmeticException e) {
            if (name.equals(ISO.name) && NUMBER.matcher(text).matches()) {
                throw new BadValue(Printable.quoted(text) + " is a bare number, and its unit is never guessed; set the"
                        + " field's format to epoch-seconds, epoch-millis or epoch-micros");
            }
            throw BadValue.isNot(text, "a timestamp (" + name + ")");
        }
    }

    private long count(String text) {
        if (!NUMBER.matcher(text).matches()) {
            throw new DateTimeException("not a number");
        }
        return new BigDecimal(text)
                .movePointRight(places)
                .setScale(0, RoundingMode.FLOOR)
                .longValueExact();
    }

    private long written(String text, DateTimeFormatter pattern, ZoneId zone) {
        boolean spaced = name.equals(ISO.name) && text.length() > DATE_LENGTH && text.charAt(DATE_LENGTH) == ' ';
        TemporalAccessor parts =
                pattern.parse(spaced ? text.substring(0, DATE_LENGTH) + 'T' + text.substring(DATE_LENGTH + 1) : text);
        if (parts.isSupported(ChronoField.INSTANT_SECONDS)) {
            return Instant.from(parts).toEpochMilli();
        }
        LocalTime time = parts.query(TemporalQueries.localTime());
        if (time == null && parts.isSupported(ChronoField.HOUR_OF_AMPM)) {
            throw new BadValue("the pattern " + name + " has a 12-hour clock without AM or PM; HH is the 24-hour one");
        }
        return LocalDate.from(parts)
                .atTime(Objects.requireNonNullElse(time, LocalTime.MIDNIGHT))
                .atZone(Objects.requireNonNullElse(parts.query(TemporalQueries.zone()), zone))
                .toInstant()
                .toEpochMilli();
    }

    Object plain(Instant time, ZoneId zone) {
        if (formatter == null) {
            BigDecimal count = BigDecimal.valueOf(time.toEpochMilli()).movePointLeft(places);
            return new Numeral(count.stripTrailingZeros().toPlainString());
        }
        if (!name.equals(ISO.name)) {
            return formatter.format(time.atZone(zone));
        }
        return zone.equals(ZoneOffset.UTC)
                ? time.toString()
                : DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time.atZone(zone));
    }
}
