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

    /** The mark that this number proves. */
    public static DecimalMark shownBy(String number) {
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
