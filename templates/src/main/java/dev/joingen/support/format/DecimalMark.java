package dev.joingen.support.format;

import dev.joingen.support.Printable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What stands between a number's whole part and its fraction. */
public enum DecimalMark {
    POINT,
    COMMA,
    /** The file has not shown which. A number that could be read either way is refused. */
    UNKNOWN;

    private static final Pattern FRACTION = Pattern.compile("[+-]?\\d*+([.,])\\d++([eE][+-]?\\d++)?");
    private static final Pattern COULD_BE_THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");

    /** Thousands in groups. A lone point or comma before three digits matches too, and is left to the pattern above. */
    private static final Pattern GROUPED =
            Pattern.compile("[+-]?[1-9]\\d{0,2}([.,'\\h])\\d{3}(?:\\1\\d{3})*+(?:(?!\\1)([.,])\\d++)?");

    /** The mark that this number proves. */
    public static DecimalMark shownBy(String number) {
        Matcher grouped = GROUPED.matcher(number);
        if (grouped.matches() && grouped.group(2) != null) {
            return grouped.group(2).equals(",") ? COMMA : POINT;
        }
        Matcher parts = FRACTION.matcher(number);
        if (!parts.matches() || COULD_BE_THOUSANDS.matcher(number).matches()) {
            return UNKNOWN;
        }
        return parts.group(1).equals(",") ? COMMA : POINT;
    }

    boolean is(char character) {
        return this == POINT ? character == '.' : this == COMMA && character == ',';
    }

    /** The number as Java writes it. */
    String toPoint(String number) {
        Matcher grouped = GROUPED.matcher(number);
        if (grouped.matches() && !COULD_BE_THOUSANDS.matcher(number).matches()) {
            return number.replace(grouped.group(1), "").replace(',', '.');
        }
        if (this == UNKNOWN && COULD_BE_THOUSANDS.matcher(number).matches()) {
            throw new BadValue(Printable.quoted(number)
                    + " could be a fraction or thousands; set decimal: ',' or decimal: '.' on the source");
        }
        if (this != UNKNOWN && number.indexOf(this == POINT ? ',' : '.') >= 0) {
            throw BadValue.isNot(number, "a number with a decimal " + (this == POINT ? "point" : "comma"));
        }
        return this == POINT ? number : number.replace(',', '.');
    }

    String fromPoint(String number) {
        return this == COMMA ? number.replace('.', ',') : number;
    }
}
