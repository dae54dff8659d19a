package dev.joingen.support.format;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A pattern in which each digit has a fixed place, such as {@code yyyy-MM-dd HH:mm:ss}. It reads and writes the years 1 to 9999 as a
 * {@code DateTimeFormatter} does, in a tenth of the time.
 */
final class TimeLayout {
    private static final Pattern PART = Pattern.compile("(yyyy|uuuu|MM|dd|HH|mm|ss|S{1,9})|'([TZ])'|([-/.,:_ ])");

    /** The parts' letters, from the largest to the smallest. */
    private static final String LETTERS = "yMdHmsS";

    private static final int YEAR = 0;
    private static final int MONTH = 1;
    private static final int DAY = 2;
    private static final int HOUR = 3;
    private static final int MINUTE = 4;
    private static final int SECOND = 5;
    private static final int FRACTION = 6;
    private static final int DIGITS_OF_NANOS = 9;

    /** The text, with a zero for each digit. */
    private final char[] blank;

    private final int[] starts;
    private final int[] widths;

    private TimeLayout(char[] blank, int[] starts, int[] widths) {
        this.blank = blank;
        this.starts = starts;
        this.widths = widths;
    }

    /** Null if the pattern is not that simple. */
    static @Nullable TimeLayout of(String pattern) {
        StringBuilder blank = new StringBuilder();
        int[] starts = new int[LETTERS.length()];
        int[] widths = new int[LETTERS.length()];
        Matcher part = PART.matcher(pattern);
        for (int at = 0; at < pattern.length(); at = part.end()) {
            if (!part.region(at, pattern.length()).lookingAt()) {
                return null;
            }
            String letters = part.group(1);
            if (letters == null) {
                blank.append(part.group(2) != null ? part.group(2) : part.group(3));
                continue;
            }
            int which = letters.charAt(0) == 'u' ? YEAR : LETTERS.indexOf(letters.charAt(0));
            if (widths[which] > 0) {
                return null;
            }
            starts[which] = blank.length();
            widths[which] = letters.length();
            blank.append("0".repeat(letters.length()));
        }
        int given = (int) Arrays.stream(widths).takeWhile(width -> width > 0).count();
        boolean whole = given > DAY && Arrays.stream(widths).skip(given).allMatch(width -> width == 0);
        // A year can have more digits, so Java cannot read every order of parts that have nothing between them.
        boolean readable = starts[YEAR] == 0 || blank.charAt(starts[YEAR] - 1) != '0';
        return whole && readable && pattern.equals(pattern.strip()) && !pattern.contains("''")
                ? new TimeLayout(blank.toString().toCharArray(), starts, widths)
                : null;
    }

    int length() {
        return blank.length;
    }

    /** The time with which the token begins, or null if that is not exactly of this layout. */
    @Nullable
    LocalDateTime read(Token text) {
        if (text.length() < blank.length) {
            return null;
        }
        for (int i = 0; i < blank.length; i++) {
            char found = text.at(i);
            if (blank[i] == '0' ? found < '0' || found > '9' : found != blank[i]) {
                return null;
            }
        }
        int year = part(text, YEAR);
        int month = part(text, MONTH);
        int day = part(text, DAY);
        int hour = part(text, HOUR);
        int minute = part(text, MINUTE);
        int second = part(text, SECOND);
        if (year < 1 || month < 1 || month > 12 || day < 1 || hour > 23 || minute > 59 || second > 59) {
            return null;
        }
        return day > Month.of(month).length(Year.isLeap(year))
                ? null
                : LocalDate.of(year, month, day).atTime(hour, minute, second, part(text, FRACTION) * fractionUnit());
    }

    private int part(Token text, int which) {
        return text.digitsAt(starts[which], widths[which]);
    }

    private int fractionUnit() {
        return (int) PowersOfTen.of(DIGITS_OF_NANOS - widths[FRACTION]);
    }

    /** Null for a year that has not four digits. */
    @Nullable
    String write(LocalDateTime time) {
        if (time.getYear() < 1 || time.getYear() > 9999) {
            return null;
        }
        char[] text = blank.clone();
        put(text, YEAR, time.getYear());
        put(text, MONTH, time.getMonthValue());
        put(text, DAY, time.getDayOfMonth());
        put(text, HOUR, time.getHour());
        put(text, MINUTE, time.getMinute());
        put(text, SECOND, time.getSecond());
        put(text, FRACTION, time.getNano() / fractionUnit());
        return new String(text);
    }

    private void put(char[] text, int which, int value) {
        int rest = value;
        for (int i = starts[which] + widths[which] - 1; i >= starts[which]; i--) {
            text[i] = (char) ('0' + rest % 10);
            rest /= 10;
        }
    }
}
