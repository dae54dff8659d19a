package dev.joingen.support.expr;

import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** Functions of timestamps and dates, in UTC. */
public final class Times {
    static final Memo<DateTimeFormatter> PATTERNS =
            new Memo<>(pattern -> DateTimeFormatter.ofPattern(pattern, Locale.US));

    private Times() {}

    public static Instant startOf(LocalDate date) {
        return date.atStartOfDay().toInstant(ZoneOffset.UTC);
    }

    public static LocalDate dateOf(Instant time) {
        return LocalDate.ofInstant(time, ZoneOffset.UTC);
    }

    public static Instant plusMonths(Instant time, long months) {
        return time.atOffset(ZoneOffset.UTC).plusMonths(months).toInstant();
    }

    /** Whole units from the first time to the second, rounded towards zero. */
    public static int between(Instant from, Instant to, long unitMillis) {
        return (int) ((to.toEpochMilli() - from.toEpochMilli()) / unitMillis);
    }

    /** Whole units of so many months. Unlike in {@code java.time}, there is a month from 31 January to 28 February. */
    public static int monthsBetween(Instant from, Instant to, int unitMonths) {
        LocalDate first = dateOf(from);
        LocalDate last = dateOf(to);
        int months = first.isAfter(last) ? -monthsBetween(last, first) : monthsBetween(first, last);
        Instant reached = plusMonths(from, months);
        return (dateOf(reached).equals(last) && reached.isAfter(to) ? months - 1 : months) / unitMonths;
    }

    private static int monthsBetween(LocalDate first, LocalDate last) {
        int months = (int) YearMonth.from(first).until(YearMonth.from(last), ChronoUnit.MONTHS);
        return first.plusMonths(months).isAfter(last) ? months - 1 : months;
    }

    public static String format(Instant time, String pattern) {
        return PATTERNS.of(pattern).format(time.atOffset(ZoneOffset.UTC));
    }
}
