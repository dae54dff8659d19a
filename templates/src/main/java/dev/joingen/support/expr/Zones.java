package dev.joingen.support.expr;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * Lets the functions that work in UTC work in the spec's zone. A wall clock's time is held as the instant at which a clock in UTC
 * shows it.
 */
public final class Zones {
    private static final Memo<ZoneId> ZONES = new Memo<>(ZoneId::of);

    private Zones() {}

    static ZoneId of(String zone) {
        return ZONES.of(zone);
    }

    public static Instant toWallClock(Instant time, String zone) {
        return time.plusSeconds(of(zone).getRules().getOffset(time).getTotalSeconds());
    }

    /** A time in a repeated hour is the earlier of the two. One in a skipped hour has the offset before it. */
    public static Instant fromWallClock(Instant wallClock, String zone) {
        return LocalDateTime.ofInstant(wallClock, ZoneOffset.UTC)
                .atZone(of(zone))
                .toInstant();
    }

    public static String format(Instant time, String pattern, String zone) {
        return Times.PATTERNS.of(pattern).format(time.atZone(of(zone)));
    }
}
