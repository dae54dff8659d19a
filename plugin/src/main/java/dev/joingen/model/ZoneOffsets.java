package dev.joingen.model;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.NavigableSet;
import java.util.TreeSet;

/** The offsets from UTC that a zone's clocks have. */
public final class ZoneOffsets {
    private static final Instant CENTURY = Instant.parse("2000-01-01T00:00:00Z");
    private static final Instant HORIZON = Instant.parse("2100-01-01T00:00:00Z");

    private ZoneOffsets() {}

    /** Those of this century, in ascending order. */
    public static NavigableSet<Duration> of(ZoneId zone) {
        return since(CENTURY, zone.getRules());
    }

    /** By how much a stretch of the clocks' time can be longer than it seems. An hour allows for times before 1970. */
    static Duration range(ZoneId zone) {
        NavigableSet<Duration> offsets = since(Instant.EPOCH, zone.getRules());
        return offsets.last().minus(offsets.first()).plusHours(1);
    }

    private static NavigableSet<Duration> since(Instant first, ZoneRules rules) {
        NavigableSet<Duration> offsets = new TreeSet<>();
        offsets.add(Duration.ofSeconds(rules.getOffset(first).getTotalSeconds()));
        for (ZoneOffsetTransition change = rules.nextTransition(first);
                change != null && change.getInstant().isBefore(HORIZON);
                change = rules.nextTransition(change.getInstant())) {
            offsets.add(Duration.ofSeconds(change.getOffsetAfter().getTotalSeconds()));
        }
        return offsets;
    }
}
