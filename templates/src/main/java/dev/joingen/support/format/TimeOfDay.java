package dev.joingen.support.format;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The type {@code time}. It is written as ISO-8601, by a pattern, or as a count of units since midnight. */
public final class TimeOfDay implements ValueType<LocalTime> {
    private static final Map<String, ChronoUnit> COUNTS = Map.of(
            "local-millis", ChronoUnit.MILLIS, "local-micros", ChronoUnit.MICROS, "local-nanos", ChronoUnit.NANOS);

    private final String format;
    private final @Nullable ChronoUnit unit;
    private final DateTimeFormatter text;

    private TimeOfDay(String format) {
        this.format = format;
        this.unit = COUNTS.get(format);
        this.text = unit != null || format.equals("iso") ? DateTimeFormatter.ISO_LOCAL_TIME : TimeFormat.strict(format);
    }

    public static ValueType<LocalTime> inFormat(String format) {
        return new TimeOfDay(format);
    }

    /** Throws a {@link DateTimeException} or an {@link ArithmeticException} if the count is not within a day. */
    public static LocalTime afterMidnight(long count, ChronoUnit unit) {
        return LocalTime.ofNanoOfDay(Duration.of(count, unit).toNanos());
    }

    @Override
    public LocalTime read(Object plain, Conventions conventions) {
        try {
            return exact(plain).truncatedTo(ChronoUnit.MICROS);
        } catch (DateTimeException | ArithmeticException | NumberFormatException e) {
            throw BadValue.isNot(
                    plain,
                    "a time of day ("
                            + (format.equals("iso") ? "HH:mm:ss; a count needs a format, such as local-micros" : format)
                            + ")");
        }
    }

    private LocalTime exact(Object plain) {
        if (plain instanceof CountedTime counted) {
            return afterMidnight(counted.longValue(), counted.unit());
        }
        if (plain instanceof LocalTime time) {
            return time;
        }
        String written = Json.text(plain).strip();
        return unit == null ? LocalTime.parse(written, text) : afterMidnight(Long.parseLong(written), unit);
    }

    @Override
    public Object plain(LocalTime value, Conventions conventions) {
        if (conventions.typed() && unit != null) {
            return unit.between(LocalTime.MIDNIGHT, value);
        }
        return conventions.typed() && structure() == Structure.Simple.TIME ? value : text.format(value);
    }

    @Override
    public Structure structure() {
        return unit != null
                ? Structure.Simple.LONG
                : format.equals("iso") ? Structure.Simple.TIME : Structure.Simple.STRING;
    }

    @Override
    public LocalTime blank() {
        return LocalTime.MIDNIGHT;
    }
}
