package dev.joingen.support.expr;

import java.nio.charset.StandardCharsets;

/** String functions that know only ASCII, as Flink's do. */
public final class Ascii {
    private Ascii() {}

    /** A word is a run of A to Z, a to z and digits. Any other character ends it and stays as it is, even a letter. */
    public static String initCap(String text) {
        char[] chars = text.toCharArray();
        boolean inWord = false;
        for (int i = 0; i < chars.length; i++) {
            char c = chars[i];
            boolean partOfWord = c < 128 && Character.isLetterOrDigit(c);
            if (partOfWord) {
                chars[i] = inWord ? Character.toLowerCase(c) : Character.toUpperCase(c);
            }
            inWord = partOfWord;
        }
        return new String(chars);
    }

    /** The first byte in UTF-8, with its sign, so it is negative beyond ASCII. It is 0 for the empty text. */
    public static int firstByte(String text) {
        return text.isEmpty() ? 0 : Character.toString(text.codePointAt(0)).getBytes(StandardCharsets.UTF_8)[0];
    }
}
