package dev.joingen.support.format;

import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * How a source or a sink writes its values.
 *
 * @param zone where a time without an offset is
 * @param timestamps how a sink writes times; a source's fields each say how theirs are read
 */
public record Conventions(ZoneId zone, TimeFormat timestamps, DecimalMark decimal) {
    public static final Conventions STANDARD = new Conventions(ZoneOffset.UTC, TimeFormat.ISO, DecimalMark.POINT);

    Conventions with(DecimalMark mark) {
        return new Conventions(zone, timestamps, mark);
    }
}
