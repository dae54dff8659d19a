package dev.joingen.support.format;

import dev.joingen.support.JobException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * How a source or a sink writes its values.
 *
 * @param zone where a time without an offset is
 * @param timestamps how a sink writes times; a source's fields each say how theirs are read
 * @param typed whether plain values keep their Java types, for a sink that has types of its own
 * @param notices where doubts about values go
 */
public record Conventions(ZoneId zone, TimeFormat timestamps, DecimalMark decimal, boolean typed, Notices notices) {
    public static final Conventions STANDARD = in(ZoneOffset.UTC);
    public static final Conventions TYPED = STANDARD.asTyped();

    public Conventions(ZoneId zone, TimeFormat timestamps, DecimalMark decimal) {
        this(zone, timestamps, decimal, false, Notices.NONE);
    }

    public static Conventions in(ZoneId zone) {
        return new Conventions(zone, TimeFormat.ISO, DecimalMark.POINT);
    }

    /** The zone with this id. The owner is the source or sink whose option it is. */
    public static ZoneId zone(String id, String owner) {
        try {
            return id.equals("UTC") ? ZoneOffset.UTC : ZoneId.of(id);
        } catch (DateTimeException e) {
            throw new JobException("zone of " + owner + " must be a time zone, such as Europe/Paris");
        }
    }

    public Conventions asTyped() {
        return new Conventions(zone, timestamps, decimal, true, notices);
    }

    Conventions with(ZoneId other) {
        return new Conventions(other, timestamps, decimal, typed, notices);
    }

    public Conventions with(Notices log) {
        return new Conventions(zone, timestamps, decimal, typed, log);
    }

    public Conventions with(DecimalMark mark) {
        return mark == decimal ? this : new Conventions(zone, timestamps, mark, typed, notices);
    }
}
