package dev.joingen.support.format;

import java.math.BigDecimal;

/** One value's characters, where its parser has them. It is moved from value to value, so that no string is made of a number or a time. */
public final class Token {
    /** So many digits fit a long without its sign. */
    private static final int MOST_DIGITS = 19;

    private static final long EXACT_IN_A_DOUBLE = 1L << 53;
    private static final long EXACT_IN_A_FLOAT = 1L << 24;
    private static final int MOST_PLACES_OF_A_FLOAT = 10;

    private char[] chars = {};
    private int start;
    private int end;
    private boolean negative;
    private long digits;
    private int places;

    public Token of(char[] buffer, int offset, int length) {
        chars = buffer;
        start = offset;
        end = offset + length;
        return this;
    }

    public int length() {
        return end - start;
    }

    public char at(int index) {
        return chars[start + index];
    }

    /** Leaves out the white space at both ends, as {@link String#strip} does. */
    public Token strip() {
        while (start < end && Character.isWhitespace(chars[start])) {
            start++;
        }
        while (start < end && Character.isWhitespace(chars[end - 1])) {
            end--;
        }
        return this;
    }

    public boolean is(String text) {
        if (text.length() != length()) {
            return false;
        }
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) != at(i)) {
                return false;
            }
        }
        return true;
    }

    public boolean contains(char character) {
        for (int i = start; i < end; i++) {
            if (chars[i] == character) {
                return true;
            }
        }
        return false;
    }

    /** The number that these digits make, or -1 if one of them is no digit. */
    int digitsAt(int index, int count) {
        int value = 0;
        for (int i = start + index; i < start + index + count; i++) {
            int digit = chars[i] - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            value = value * 10 + digit;
        }
        return value;
    }

    /**
     * Whether it is a number such as {@code -12} or {@code 12.50}, whose digits fit a long. If so, the methods below give its value.
     * With an unknown mark, only a whole number is one.
     */
    boolean isShortNumber(DecimalMark mark) {
        negative = start < end && chars[start] == '-';
        int first = negative ? start + 1 : start;
        int point = -1;
        long value = 0;
        for (int i = first; i < end; i++) {
            int digit = chars[i] - '0';
            if (digit >= 0 && digit <= 9) {
                value = value * 10 + digit;
            } else if (point < 0 && i > first && i < end - 1 && mark.is(chars[i])) {
                point = i;
            } else {
                return false;
            }
        }
        digits = value;
        places = point < 0 ? 0 : end - point - 1;
        return first < end && end - first <= MOST_DIGITS && value >= 0;
    }

    /** The number without its decimal mark. */
    long unscaled() {
        return negative ? -digits : digits;
    }

    int places() {
        return places;
    }

    BigDecimal toDecimal() {
        return BigDecimal.valueOf(unscaled(), places);
    }

    /** If the digits and the power of ten are both exact, their quotient is the nearest double to the number. */
    boolean dividesAsDouble() {
        return digits < EXACT_IN_A_DOUBLE;
    }

    double toDouble() {
        double size = (double) digits / (double) PowersOfTen.of(places);
        return negative ? -size : size;
    }

    boolean dividesAsFloat() {
        return digits < EXACT_IN_A_FLOAT && places <= MOST_PLACES_OF_A_FLOAT;
    }

    float toFloat() {
        float size = (float) digits / (float) PowersOfTen.of(places);
        return negative ? -size : size;
    }

    @Override
    public String toString() {
        return new String(chars, start, end - start);
    }
}
