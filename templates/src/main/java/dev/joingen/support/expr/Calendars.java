package dev.joingen.support.expr;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;

/** The parts of a time, and time moved or rounded by a unit. A unit has its name in SQL. */
public final class Calendars {
    private static final int MONTHS_IN_A_QUARTER = 3;
    private static final int NANOS_IN_A_MILLISECOND = 1_000_000;

    private Calendars() {}

    /** Weeks are ISO's. DOW counts from 1 on Sunday, and ISODOW from 1 on Monday. */
    public static long extract(String unit, Instant time, String zone) {
        LocalDateTime local = LocalDateTime.ofInstant(time, Zones.of(zone));
        return switch (unit) {
            case "YEAR" -> local.getYear();
            case "QUARTER" -> local.get(IsoFields.QUARTER_OF_YEAR);
            case "MONTH" -> local.getMonthValue();
            case "WEEK" -> local.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            case "DOY" -> local.getDayOfYear();
            case "DAY" -> local.getDayOfMonth();
            case "DOW" -> local.getDayOfWeek().getValue() % 7 + 1;
            case "ISODOW" -> local.getDayOfWeek().getValue();
            case "HOUR" -> local.getHour();
            case "MINUTE" -> local.getMinute();
            case "SECOND" -> local.getSecond();
            case "EPOCH" -> time.getEpochSecond();
            default -> throw new IllegalArgumentException("a time has no " + unit);
        };
    }

    /** Weeks begin on Sunday, as in Flink's {@code FLOOR}. */
    public static Instant floor(Instant time, String unit, String zone) {
        return start(time.atZone(Zones.of(zone)), unit, 0);
    }

    public static Instant ceil(Instant time, String unit, String zone) {
        return floor(time, unit, zone).equals(time) ? time : start(time.atZone(Zones.of(zone)), unit, 1);
    }

    /** The start of the time's own unit, or of a later one. */
    private static Instant start(ZonedDateTime time, String unit, int later) {
        LocalDate day = time.toLocalDate();
        ZoneId zone = time.getZone();
        ZonedDateTime start = switch (unit) {
            case "SECOND" -> time.truncatedTo(ChronoUnit.SECONDS).plusSeconds(later);
            case "MINUTE" -> time.truncatedTo(ChronoUnit.MINUTES).plusMinutes(later);
            case "HOUR" -> time.truncatedTo(ChronoUnit.HOURS).plusHours(later);
            case "DAY" -> day.plusDays(later).atStartOfDay(zone);
            case "WEEK" ->
                day.with(TemporalAdjusters.previousOrSame(DayOfWeek.SUNDAY))
                        .plusWeeks(later)
                        .atStartOfDay(zone);
            case "MONTH" -> day.withDayOfMonth(1).plusMonths(later).atStartOfDay(zone);
            case "QUARTER" ->
                day.with(IsoFields.DAY_OF_QUARTER, 1)
                        .plusMonths((long) MONTHS_IN_A_QUARTER * later)
                        .atStartOfDay(zone);
            case "YEAR" -> day.withDayOfYear(1).plusYears(later).atStartOfDay(zone);
            default -> throw new IllegalArgumentException("a time cannot be rounded to " + unit);
        };
        return start.toInstant();
    }

    public static Instant plusMillis(Instant time, long count, long unitMillis) {
        return Instant.ofEpochMilli(Math.addExact(time.toEpochMilli(), Math.multiplyExact(count, unitMillis)))
                .plusNanos(time.get(ChronoField.NANO_OF_SECOND) % NANOS_IN_A_MILLISECOND);
    }

    public static LocalDate plusMonths(LocalDate date, long count, long unitMonths) {
        return date.plusMonths(Math.multiplyExact(count, unitMonths));
    }

    public static Instant plusMonths(Instant time, long count, long unitMonths, String zone) {
        return time.atZone(Zones.of(zone))
                .plusMonths(Math.multiplyExact(count, unitMonths))
                .toInstant();
    }

    public static LocalDate plusDays(LocalDate date, long count, long unitDays) {
        return date.plusDays(Math.multiplyExact(count, unitDays));
    }
}
