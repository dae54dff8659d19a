package dev.joingen.support.expr;

import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** Times to and from text and epoch numbers. Text that is no time gives NULL. */
public final class TimeTexts {
    private static final String USUAL = "uuuu-MM-dd HH:mm:ss";
    private static final String USUAL_WITH_ERA = "yyyy-MM-dd HH:mm:ss";

    /** The years 0 to 9999. */
    private static final long FIRST_MILLI = -62_167_219_200_000L;

    private static final long LAST_MILLI = 253_402_300_799_999L;

    private TimeTexts() {}

    /** NULL outside the years 0 to 9999. A double holds each millisecond of those exactly. */
    public static @Nullable Instant ofEpoch(double count, int unitMillis) {
        double millis = count * unitMillis;
        return millis >= FIRST_MILLI && millis <= LAST_MILLI ? Instant.ofEpochMilli((long) millis) : null;
    }

    public static @Nullable String ofUnixTime(long seconds, String zone) {
        return ofUnixTime(seconds, USUAL, zone);
    }

    public static @Nullable String ofUnixTime(long seconds, String pattern, String zone) {
        Instant time = ofEpoch((double) seconds, 1_000);
        return time == null ? null : Zones.format(time, pattern, zone);
    }

    public static @Nullable Long toUnixTime(String text, String zone) {
        return seconds(orLeniently(toTimestamp(text, zone), text, USUAL_WITH_ERA, zone));
    }

    public static @Nullable Long toUnixTime(String text, String pattern, String zone) {
        return seconds(orLeniently(byPattern(text, pattern, zone), text, pattern, zone));
    }

    private static @Nullable Long seconds(@Nullable Instant time) {
        return time == null ? null : time.getEpochSecond();
    }

    public static @Nullable Instant toTimestamp(String text, String zone) {
        return TryCasts.toTimestamp(text, zone);
    }

    /** As in Flink, text that does not fit the pattern may still have SQL's usual form. */
    public static @Nullable Instant toTimestamp(String text, String pattern, String zone) {
        Instant time = byPattern(text, pattern, zone);
        return time != null ? time : toTimestamp(text.trim(), zone);
    }

    /** An offset in the text wins over the zone. */
    private static @Nullable Instant byPattern(String text, String pattern, String zone) {
        TemporalAccessor parts = parse(text, pattern);
        if (parts == null) {
            return null;
        }
        if (parts.isSupported(ChronoField.INSTANT_SECONDS)) {
            return Instant.from(parts).truncatedTo(ChronoUnit.MILLIS);
        }
        LocalTime time = Objects.requireNonNullElse(parts.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
        ZoneId where = Objects.requireNonNullElse(parts.query(TemporalQueries.zone()), Zones.of(zone));
        return dateOf(parts).atTime(time).atZone(where).toInstant().truncatedTo(ChronoUnit.MILLIS);
    }

    public static @Nullable LocalDate toDate(String text) {
        return TryCasts.toDate(text);
    }

    public static @Nullable LocalDate toDate(String text, String pattern) {
        TemporalAccessor parts = parse(text, pattern);
        if (parts != null) {
            return dateOf(parts);
        }
        Instant time = orLeniently(null, text, pattern, "UTC");
        return time == null ? null : LocalDate.ofInstant(time, ZoneOffset.UTC);
    }

    /** Flink reads these with a lenient {@link SimpleDateFormat}, which takes fewer digits and passes over the text's rest. */
    @SuppressWarnings("JavaUtilDate")
    private static @Nullable Instant orLeniently(@Nullable Instant exact, String text, String pattern, String zone) {
        if (exact != null) {
            return exact;
        }
        try {
            SimpleDateFormat format = new SimpleDateFormat(pattern, Locale.US);
            format.setTimeZone(TimeZone.getTimeZone(Zones.of(zone)));
            return ofEpoch((double) format.parse(text).getTime(), 1);
        } catch (ParseException | IllegalArgumentException e) {
            return null;
        }
    }

    /** What the second zone's clocks show when those of the first show the text. A zone that does not exist throws. */
    public static @Nullable String convert(String text, String from, String to) {
        Instant time = orLeniently(toTimestamp(text, from), text, USUAL_WITH_ERA, from);
        return time == null ? null : Zones.format(time, USUAL, to);
    }

    private static @Nullable TemporalAccessor parse(String text, String pattern) {
        try {
            return Times.PATTERNS.of(pattern).parse(text);
        } catch (DateTimeParseException e) {
            return null;
        }
    }

    /** What the pattern lacks is taken from 1 January 1970. */
    private static LocalDate dateOf(TemporalAccessor parts) {
        LocalDate date = LocalDate.EPOCH;
        for (ChronoField field : List.of(ChronoField.YEAR, ChronoField.MONTH_OF_YEAR, ChronoField.DAY_OF_MONTH)) {
            date = parts.isSupported(field) ? date.with(field, parts.getLong(field)) : date;
        }
        return date;
    }
}
