package dev.joingen.support.format;

import dev.joingen.support.expr.DateTimes;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** The type {@code datetime}. It has the formats of a timestamp. A zone counts only where it meets an instant, so no hour is skipped or repeated. */
public record DateTimeType(
        TimeFormat format, String field, @Nullable ZoneId zone) implements ValueType<LocalDateTime> {
    public static ValueType<LocalDateTime> inFormat(String format, int digits) {
        return new DateTimeType(TimeFormat.of(format).withDigits(digits).ofWallClock(), "", null);
    }

    @Override
    public ValueType<LocalDateTime> of(String name) {
        return new DateTimeType(format, name, zone);
    }

    @Override
    public ValueType<LocalDateTime> inZone(String id) {
        return new DateTimeType(format, field, Conventions.zone(id, "a field"));
    }

    private Conventions own(Conventions ofSource) {
        return zone == null ? ofSource : ofSource.with(zone);
    }

    @Override
    public Structure structure() {
        return switch (format.structure()) {
            case TIMESTAMP -> Structure.Simple.DATETIME;
            case TIMESTAMP_MICROS -> Structure.Simple.DATETIME_MICROS;
            case TIMESTAMP_NANOS -> Structure.Simple.DATETIME_NANOS;
            default -> format.structure();
        };
    }

    @Override
    public LocalDateTime read(Object plain, Conventions conventions) {
        return DateTimes.ofUtc(format.read(plain, own(conventions), field));
    }

    @Override
    public @Nullable LocalDateTime readUsual(Token text, Conventions conventions) {
        Instant time = format.readUsual(text, own(conventions), field);
        return time == null ? null : DateTimes.ofUtc(time);
    }

    @Override
    public Object plain(LocalDateTime value, Conventions conventions) {
        TimeFormat written = conventions.typed() ? format : conventions.timestamps();
        if (written.isIso()) {
            return conventions.typed() ? value : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(value);
        }
        ZoneId place = written.countsInstants() ? conventions.zone() : ZoneOffset.UTC;
        Instant time = value.atZone(place).toInstant();
        return conventions.typed() ? written.typed(time, place) : written.plain(time, place);
    }

    @Override
    public LocalDateTime blank() {
        return DateTimes.ofUtc(Instant.EPOCH);
    }
}
