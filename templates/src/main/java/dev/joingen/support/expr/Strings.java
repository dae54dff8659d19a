package dev.joingen.support.expr;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** String functions. They count and order by code point, as SQL does, and not by Java's chars. */
public final class Strings {
    /** For {@link #like}: no character escapes another. */
    private static final int NO_ESCAPE = -1;

    private Strings() {}

    public static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    public static int compare(String a, String b) {
        // Without surrogate pairs this is the order of Java, which compares far faster. For Latin-1 text the test costs
        // nothing.
        if (length(a) == a.length() && length(b) == b.length()) {
            return a.compareTo(b);
        }
        int common = Math.min(a.length(), b.length());
        for (int i = 0; i < common; i++) {
            if (a.charAt(i) != b.charAt(i)) {
                return Integer.compare(a.codePointAt(i), b.codePointAt(i));
            }
        }
        return Integer.compare(a.length(), b.length());
    }

    /** The first character is at 1, and a negative position counts from the end. */
    public static String substring(String text, int position) {
        int length = length(text);
        int start = position < 0 ? length + position : Math.max(0, position - 1);
        return start < 0 || start >= length ? "" : text.substring(text.offsetByCodePoints(0, start));
    }

    public static @Nullable String substring(String text, int position, int length) {
        if (length < 0) {
            return null;
        }
        String rest = substring(text, position);
        return length >= length(rest) ? rest : rest.substring(0, rest.offsetByCodePoints(0, length));
    }

    /** Removes any of the characters from both ends. */
    public static String trim(String text, String characters) {
        return trimEnd(trimStart(text, characters), characters);
    }

    public static String trimStart(String text, String characters) {
        int start = 0;
        while (start < text.length() && characters.indexOf(text.codePointAt(start)) >= 0) {
            start = text.offsetByCodePoints(start, 1);
        }
        return text.substring(start);
    }

    public static String trimEnd(String text, String characters) {
        int end = text.length();
        while (end > 0 && characters.indexOf(text.codePointBefore(end)) >= 0) {
            end = text.offsetByCodePoints(end, -1);
        }
        return text.substring(0, end);
    }

    public static boolean like(String text, String pattern) {
        return like(text, pattern, NO_ESCAPE);
    }

    /** Only the last {@code %} is ever retried, so no pattern takes exponential time, as a regular expression can. */
    public static boolean like(String text, String pattern, int escape) {
        int at = 0;
        int next = 0;
        int afterWildcard = -1;
        int wildcardEnd = 0;
        while (at < text.length()) {
            int wanted = next < pattern.length() ? pattern.codePointAt(next) : -2;
            boolean escaped = wanted == escape && next + Character.charCount(escape) < pattern.length();
            int literal = escaped ? pattern.codePointAt(next + Character.charCount(escape)) : wanted;
            if (!escaped && wanted == '%') {
                afterWildcard = ++next;
                wildcardEnd = at;
            } else if ((!escaped && wanted == '_') || literal == text.codePointAt(at)) {
                next = pattern.offsetByCodePoints(next, escaped ? 2 : 1);
                at = text.offsetByCodePoints(at, 1);
            } else if (afterWildcard >= 0) {
                next = afterWildcard;
                wildcardEnd = text.offsetByCodePoints(wildcardEnd, 1);
                at = wildcardEnd;
            } else {
                return false;
            }
        }
        while (next < pattern.length() && pattern.charAt(next) == '%' && escape != '%') {
            next++;
        }
        return next == pattern.length();
    }

    public static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    public static String upper(String text) {
        return text.toUpperCase(Locale.ROOT);
    }
}
