package dev.joingen.support.expr;

import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Casts of timestamps with 6 or 9 digits and of times of day, in UTC. */
public final class FineTimes {
    private static final DateTimeFormatter NANOS = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd HH:mm:ss.SSSSSSSSS", Locale.US)
            .withZone(ZoneOffset.UTC);
    private static final int DIGITS_OF_NANOS = 9;

    private FineTimes() {}

    /** To 3, 6 or 9 digits. */
    public static Instant cut(Instant time, int digits) {
        return time.truncatedTo(digits == 3 ? ChronoUnit.MILLIS : digits == 6 ? ChronoUnit.MICROS : ChronoUnit.NANOS);
    }

    public static Instant toTimestamp(String text, int digits) {
        return cut(Casts.toExactTimestamp(text), digits);
    }

    public static @Nullable Instant tryTimestamp(String text, int digits, String zone) {
        return TryCasts.orNull(() -> Zones.fromWallClock(toTimestamp(text, digits), zone));
    }

    public static String toText(Instant time, int digits) {
        String text = NANOS.format(time);
        return text.substring(0, text.length() - (DIGITS_OF_NANOS - digits));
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
