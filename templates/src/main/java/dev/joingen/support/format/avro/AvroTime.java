package dev.joingen.support.format.avro;

import dev.joingen.support.format.TimeFormat;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** One of Avro's logical types for timestamps. */
record AvroTime(ChronoUnit unit, boolean local) {
    private static final Map<String, AvroTime> ALL = Map.of(
            "timestamp-millis", new AvroTime(ChronoUnit.MILLIS, false),
            "timestamp-micros", new AvroTime(ChronoUnit.MICROS, false),
            "timestamp-nanos", new AvroTime(ChronoUnit.NANOS, false),
            "local-timestamp-millis", new AvroTime(ChronoUnit.MILLIS, true),
            "local-timestamp-micros", new AvroTime(ChronoUnit.MICROS, true),
            "local-timestamp-nanos", new AvroTime(ChronoUnit.NANOS, true));

    static @Nullable AvroTime of(Schema schema) {
        return ALL.get(Objects.requireNonNullElse(schema.getProp("logicalType"), ""));
    }

    Object read(long count) {
        Instant time = Instant.EPOCH.plus(count, unit);
        return local ? LocalDateTime.ofInstant(time, ZoneOffset.UTC) : time;
    }

    /** A local time is written as the zone's clocks show it. */
    long write(Instant time, ZoneId zone) {
        Instant counted = local ? LocalDateTime.ofInstant(time, zone).toInstant(ZoneOffset.UTC) : time;
        return TimeFormat.sinceEpoch(counted, unit);
    }

    long write(LocalDateTime time, ZoneId zone) {
        return TimeFormat.sinceEpoch(time.atZone(local ? ZoneOffset.UTC : zone).toInstant(), unit);
    }
}
