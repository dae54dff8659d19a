package dev.joingen.support.format;

import java.time.LocalDate;
import java.time.Month;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ways to write a date, other than ISO-8601, that can mean only one day. */
final class DateSpellings {
    private static final String TIME = "(?:(?:,? |T)(?<time>\\d.*))?";
    private static final Pattern YEAR_FIRST = spelling("(?<year>\\d{4})([-/.])(?<month>\\d{1,2})\\2(?<day>\\d{1,2})");
    private static final Pattern WITH_DOTS = spelling("(?<day>\\d{1,2})\\.(?<month>\\d{1,2})\\.(?<year>\\d{4})");
    private static final Pattern DAY_AND_NAME =
            spelling("(?<day>\\d{1,2})[- ](?<month>\\p{Alpha}{3,9})[- ](?<year>\\d{4})");
    private static final Pattern NAME_AND_DAY =
            spelling("(?<month>\\p{Alpha}{3,9}) (?<day>\\d{1,2}),? (?<year>\\d{4})");
    private static final DateTimeFormatter MONTH_NAME = TimeFormat.strict("[MMMM][MMM]");

    private DateSpellings() {}

    private static Pattern spelling(String date) {
        return Pattern.compile(date + TIME);
    }

    /**
     * The text with its date in ISO-8601, or as it is if that has no such spelling. {@code 01/02/2026} has none. Nor has {@code 31/01/2026}:
     * a file of such dates would lose the first twelve days of each month.
     */
    static String asIso(String text) {
        for (Pattern spelling : List.of(YEAR_FIRST, WITH_DOTS, DAY_AND_NAME, NAME_AND_DAY)) {
            Matcher parts = spelling.matcher(text);
            if (parts.matches()) {
                String time = parts.group("time");
                return LocalDate.of(
                                Integer.parseInt(parts.group("year")),
                                month(parts.group("month")),
                                Integer.parseInt(parts.group("day")))
                        + (time == null ? "" : (time.indexOf(':') == 1 ? "T0" : "T") + time);
            }
        }
        return text;
    }

    private static int month(String text) {
        return Character.isDigit(text.charAt(0))
                ? Integer.parseInt(text)
                : Month.from(MONTH_NAME.parse(text)).getValue();
    }
}
