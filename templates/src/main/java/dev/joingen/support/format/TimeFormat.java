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
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a timestamp is written: ISO-8601, a count since the epoch, or a pattern. The plugin reads times with this class too. */
public final class TimeFormat {
    /** The formats that are no pattern. A {@code local} count is that of a wall clock's time, as if the clock were in UTC. */
    public static final List<String> NAMES = List.of(
            "iso",
            "epoch-seconds",
            "epoch-millis",
            "epoch-micros",
            "epoch-nanos",
            "local-millis",
            "local-micros",
            "local-nanos");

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

    /** A zone's name after an ISO time. An abbreviation such as CST names several zones, so it is none of these. */
    private static final Pattern ZONE_NAME = Pattern.compile("(.*\\d|.*Z) ?\\[?(UTC|GMT|[A-Z][a-z]+/[\\w/+-]+)]?");

    private static final String ISO_NAME = "ISO-8601";

    private static final long LAST_USUAL_SECOND = 1L << 40;
    private static final int NANOS_IN_A_MILLISECOND = 1_000_000;

    public static final TimeFormat ISO = new TimeFormat(ISO_NAME, ISO_8601, 0);

    private final String name;
    private final @Nullable DateTimeFormatter formatter;

    /** For a count: the places by which its point moves to the right to give milliseconds. */
    private final int places;

    /** After the seconds of a time that is read. */
    private final int digits;

    /** Whether what it reads is a wall clock's time, as the instant at which a clock in UTC shows that. */
    private final boolean readsWallClock;

    private final boolean countsWallClock;
    private final boolean isIso;
    private final @Nullable TimeLayout layout;

    private TimeFormat(String name, @Nullable DateTimeFormatter formatter, int places) {
        this(name, formatter, places, 3, false);
    }

    private TimeFormat(
            String name, @Nullable DateTimeFormatter formatter, int places, int digits, boolean readsWallClock) {
        this.digits = digits;
        this.readsWallClock = readsWallClock;
        this.name = name;
        this.formatter = formatter;
        this.places = places;
        this.countsWallClock = formatter == null && name.startsWith("local-");
        this.isIso = name.equals(ISO_NAME);
        this.layout = formatter == null || isIso ? null : TimeLayout.of(name);
    }

    /** One of the {@link #NAMES}, or a pattern. */
    public static TimeFormat of(String format) {
        return switch (format) {
            case "iso" -> ISO;
            case "epoch-seconds" -> new TimeFormat(format, null, 3);
            case "epoch-millis", "local-millis" -> new TimeFormat(format, null, 0);
            case "epoch-micros", "local-micros" -> new TimeFormat(format, null, -3);
            case "epoch-nanos", "local-nanos" -> new TimeFormat(format, null, -6);
            default -> new TimeFormat(format, strict(format), 0);
        };
    }

    /** The same format, for a time with so many digits after its seconds. */
    public TimeFormat withDigits(int count) {
        return new TimeFormat(name, formatter, places, count, readsWallClock);
    }

    /** The same for a {@code datetime}. Its zone counts only for a time that is written as an instant. */
    public TimeFormat ofWallClock() {
        return new TimeFormat(name, formatter, places, digits, true);
    }

    /** Whether it is a count since the epoch, which a wall clock's time has only in a zone. */
    boolean countsInstants() {
        return formatter == null && !countsWallClock;
    }

    boolean isIso() {
        return isIso;
    }

    /** The format, if it is one. The owner is the sink whose option it is. */
    public static String checked(String format, String owner) {
        try {
            of(format);
            return format;
        } catch (IllegalArgumentException e) {
            throw new JobException("timestamps of " + owner + " must be " + String.join(", ", NAMES) + " or a pattern");
        }
    }

    /** Refuses 30 February, which Java's default would read as the 28th. Strict parsing of yyyy needs an era. */
    public static DateTimeFormatter strict(String pattern) {
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                .parseDefaulting(ChronoField.ERA, 1)
                .toFormatter(Locale.US)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    /** What a source with types has for a time in this format. */
    Structure.Simple structure() {
        if (!isIso) {
            return formatter == null ? Structure.Simple.LONG : Structure.Simple.STRING;
        }
        return digits <= 3
                ? Structure.Simple.TIMESTAMP
                : digits <= 6 ? Structure.Simple.TIMESTAMP_MICROS : Structure.Simple.TIMESTAMP_NANOS;
    }

    /** The time as such a source has it. */
    Object typed(Instant time, ZoneId zone) {
        return switch (structure()) {
            case LONG -> count(time, zone).longValue();
            case STRING -> plain(time, zone);
            default -> time;
        };
    }

    /** Throws a {@link BadValue} if the text is no time in this format. */
    public Instant parse(String text, ZoneId zone) {
        return read(text, Conventions.in(zone), "");
    }

    /** The field's value, cut to its digits. A value that is a time already is not subject to the format. */
    Instant read(Object plain, Conventions conventions, String field) {
        try {
            Temporal time = plain instanceof Instant || plain instanceof LocalDateTime
                    ? (Temporal) plain
                    : parse(Json.text(plain).strip());
            return cut(time, plain, conventions, field);
        } catch (DateTimeException | ArithmeticException e) {
            String text = Json.text(plain).strip();
            if (isIso && NUMBER.matcher(text).matches()) {
                throw new BadValue(Printable.quoted(text) + " is a bare number, and its unit is never guessed; set the"
                        + " field's format to epoch-seconds, epoch-millis or epoch-micros");
            }
            BadValue bad = BadValue.isNot(text, "a " + type() + " (" + name + ")");
            throw isIso && text.chars().anyMatch(Character::isDigit)
                    ? bad.withHint("if it is written another way, give the field a format, such as 'dd/MM/yyyy HH:mm'")
                    : bad;
        }
    }

    /** The same for a time in the format's usual form, and null for any other text. */
    @Nullable
    Instant readUsual(Token text, Conventions conventions, String field) {
        Temporal time = isIso
                ? IsoTimes.read(text)
                : formatter == null
                        ? shortCount(text)
                        : layout != null && text.length() == layout.length() ? layout.read(text) : null;
        return time == null ? null : cut(time, text, conventions, field);
    }

    private @Nullable Temporal shortCount(Token text) {
        if (!text.isShortNumber(DecimalMark.POINT) || text.unscaled() < 0) {
            return null;
        }
        int placesOfSeconds = text.places() + 3 - places;
        if (placesOfSeconds > 9) {
            return null;
        }
        long second = PowersOfTen.of(placesOfSeconds);
        long seconds = text.unscaled() / second;
        if (seconds > LAST_USUAL_SECOND) {
            return null;
        }
        int nanos = (int) (text.unscaled() % second * PowersOfTen.of(9 - placesOfSeconds));
        return countsWallClock
                ? LocalDateTime.ofEpochSecond(seconds, nanos, ZoneOffset.UTC)
                : Instant.ofEpochSecond(seconds, nanos);
    }

    private Instant cut(Temporal time, Object written, Conventions conventions, String field) {
        Instant exact = time instanceof LocalDateTime local
                ? (readsWallClock ? local.toInstant(ZoneOffset.UTC) : inZone(local, conventions, field))
                : readsWallClock
                        ? LocalDateTime.ofInstant((Instant) time, conventions.zone())
                                .toInstant(ZoneOffset.UTC)
                        : (Instant) time;
        long lost = exact.get(ChronoField.NANO_OF_SECOND) % PowersOfTen.of(9 - digits);
        if (lost != 0) {
            conventions
                    .notices()
                    .once(
                            field,
                            digits == 3
                                    ? "%s has digits below a millisecond. They are cut off, so times that differ only there are equal in keys, bounds and results. "
                                            + type() + "(6) and " + type() + "(9) keep them."
                                    : "%s has more than " + digits + " digits after its seconds. They are cut off. "
                                            + type() + "(9) keeps them.",
                            written);
        }
        return Instant.ofEpochMilli(exact.toEpochMilli()).plusNanos(nanosOfMillisecond(exact) - lost);
    }

    private String type() {
        return readsWallClock ? "datetime" : "timestamp";
    }

    private static int nanosOfMillisecond(Instant time) {
        return time.get(ChronoField.NANO_OF_SECOND) % NANOS_IN_A_MILLISECOND;
    }

    private static Instant inZone(LocalDateTime local, Conventions conventions, String field) {
        ZoneId zone = conventions.zone();
        if (zone instanceof ZoneOffset offset) {
            return local.toInstant(offset);
        }
        ZoneOffsetTransition change = zone.getRules().getTransition(local);
        if (change != null) {
            conventions
                    .notices()
                    .once(
                            field,
                            change.isOverlap()
                                    ? "%s is in an hour that is repeated when the clocks go back, and is read as the earlier of the two. Only a time with an offset tells them apart."
                                    : "%s is in an hour that is skipped when the clocks go forward, and is read with the offset before it. Is the source's zone right?",
                            local);
        }
        return local.atZone(zone).toInstant();
    }

    /** An {@link Instant}, or a {@link LocalDateTime} if the text does not say where it is. */
    private Temporal parse(String text) {
        if (formatter != null) {
            // Nearly every time ends in a digit or a Z, and is spared the search for a name.
            boolean mayBeNamed = isIso && !text.isEmpty() && "0123456789Z".indexOf(text.charAt(text.length() - 1)) < 0;
            Matcher named = mayBeNamed ? ZONE_NAME.matcher(text) : null;
            if (named == null || !named.matches()) {
                return parseWritten(text, formatter);
            }
            Temporal time = parseWritten(named.group(1), formatter);
            return time instanceof LocalDateTime local
                    ? local.atZone(ZoneId.of(named.group(2))).toInstant()
                    : time;
        }
        if (!NUMBER.matcher(text).matches()) {
            throw new DateTimeException("not a number");
        }
        BigDecimal millis = new BigDecimal(text).movePointRight(places);
        BigDecimal whole = millis.setScale(0, RoundingMode.FLOOR);
        Instant time = Instant.ofEpochMilli(whole.longValueExact());
        if (millis.scale() > 0) {
            time = time.plusNanos(millis.subtract(whole).movePointRight(6).longValue());
        }
        return countsWallClock ? LocalDateTime.ofInstant(time, ZoneOffset.UTC) : time;
    }

    private Temporal parseWritten(String written, DateTimeFormatter pattern) {
        String text = isIso ? DateSpellings.asIso(written) : written;
        TemporalAccessor parts = pattern.parse(text);
        if (parts.isSupported(ChronoField.INSTANT_SECONDS)) {
            return Instant.from(parts);
        }
        LocalTime time = parts.query(TemporalQueries.localTime());
        if (time == null && parts.isSupported(ChronoField.HOUR_OF_AMPM)) {
            throw new BadValue("the pattern " + name + " has a 12-hour clock without AM or PM; HH is the 24-hour one");
        }
        LocalDateTime local = LocalDate.from(parts).atTime(Objects.requireNonNullElse(time, LocalTime.MIDNIGHT));
        ZoneId zone = parts.query(TemporalQueries.zone());
        return zone == null ? local : local.atZone(zone).toInstant();
    }

    Object plain(Instant time, ZoneId zone) {
        if (formatter == null && places == 0 && !countsWallClock && nanosOfMillisecond(time) == 0) {
            return new Numeral(Long.toString(time.toEpochMilli()));
        }
        if (formatter == null) {
            return new Numeral(count(time, zone).stripTrailingZeros().toPlainString());
        }
        if (!isIso) {
            String text = layout == null ? null : layout.write(LocalDateTime.ofInstant(time, zone));
            return text != null ? text : formatter.format(time.atZone(zone));
        }
        return zone.equals(ZoneOffset.UTC)
                ? IsoTimes.write(time)
                : DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time.atZone(zone));
    }

    /** In whole milliseconds, microseconds or nanoseconds. Throws an {@link ArithmeticException} if a long cannot hold them. */
    public static long sinceEpoch(Instant time, ChronoUnit unit) {
        long nanosInUnit = unit.getDuration().toNanos();
        return Math.addExact(
                Math.multiplyExact(time.toEpochMilli(), NANOS_IN_A_MILLISECOND / nanosInUnit),
                nanosOfMillisecond(time) / nanosInUnit);
    }

    private BigDecimal count(Instant time, ZoneId zone) {
        Instant counted = countsWallClock ? LocalDateTime.ofInstant(time, zone).toInstant(ZoneOffset.UTC) : time;
        return BigDecimal.valueOf(counted.toEpochMilli())
                .add(BigDecimal.valueOf(nanosOfMillisecond(time), 6))
                .movePointLeft(places);
    }
}
