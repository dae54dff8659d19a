package dev.joingen.support.expr;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Casts of timestamps with other than 3 digits and of times of day, in UTC. */
public final class FineTimes {
    private static final DateTimeFormatter NANOS = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd HH:mm:ss.SSSSSSSSS", Locale.US)
            .withZone(ZoneOffset.UTC);
    private static final int DIGITS_OF_NANOS = 9;

    private FineTimes() {}

    /** To so many digits after the seconds. */
    public static Instant cut(Instant time, int digits) {
        return time.minusNanos(
                time.getLong(ChronoField.NANO_OF_SECOND) % (long) Math.pow(10, DIGITS_OF_NANOS - digits));
    }

    /** The same for the value of a field. */
    public static @Nullable Instant cutField(@Nullable Instant time, int digits) {
        return time == null ? null : cut(time, digits);
    }

    public static @Nullable LocalDateTime cutField(@Nullable LocalDateTime time, int digits) {
        return time == null ? null : DateTimes.ofUtc(cut(DateTimes.asUtc(time), digits));
    }

    public static Instant toTimestamp(String text, int digits) {
        return cut(Casts.toExactTimestamp(text), digits);
    }

    public static @Nullable Instant tryTimestamp(String text, int digits, String zone) {
        return TryCasts.orNull(() -> Zones.fromWallClock(toTimestamp(text, digits), zone));
    }

    public static String toText(Instant time, int digits) {
        String text = NANOS.format(time);
        return text.substring(0, text.length() - (DIGITS_OF_NANOS - digits) - (digits == 0 ? ".".length() : 0));
    }

    public static LocalTime timeOf(Instant time) {
        return LocalTime.ofInstant(time, ZoneOffset.UTC).truncatedTo(ChronoUnit.MICROS);
    }

    public static LocalTime toTime(String text) {
        return Casts.parsed(text, "a time (HH:mm:ss)", () -> LocalTime.parse(text.trim()))
                .truncatedTo(ChronoUnit.MICROS);
    }

    public static @Nullable LocalTime tryTime(String text) {
        return TryCasts.orNull(() -> toTime(text));
    }

    public static String toText(LocalTime time) {
        return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }

    /** The unit is HOUR, MINUTE or SECOND. */
    public static long extract(String unit, LocalTime time) {
        return unit.equals("HOUR") ? time.getHour() : unit.equals("MINUTE") ? time.getMinute() : time.getSecond();
    }
}
