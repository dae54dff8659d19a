package dev.joingen.support.expr;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Lets the functions of timestamps in UTC work on a {@code datetime}. */
public final class DateTimes {
    private DateTimes() {}

    /** The instant at which a clock in UTC shows this time. */
    public static Instant asUtc(LocalDateTime time) {
        return time.toInstant(ZoneOffset.UTC);
    }

    public static LocalDateTime ofUtc(Instant time) {
        return LocalDateTime.ofInstant(time, ZoneOffset.UTC);
    }
}
