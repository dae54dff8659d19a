package dev.joingen.support;

/** Makes text from the data safe for a message: one line, of bounded length, without terminal escapes. */
public final class Printable {
    private static final int LONGEST_VALUE = 80;
    private static final int LONGEST_LINE = 2_000;

    private Printable() {}

    public static String quoted(String value) {
        return "'" + escape(value, LONGEST_VALUE) + "'";
    }

    public static String line(String text) {
        return escape(text, LONGEST_LINE);
    }

    private static String escape(String text, int limit) {
        StringBuilder safe = new StringBuilder();
        text.codePoints().limit(limit).forEach(c -> {
            if (c == '\n') {
                safe.append("\\n");
            } else if (Character.isISOControl(c)) {
                safe.append(String.format("\\x%02x", c));
            } else {
                safe.appendCodePoint(c);
            }
        });
        return text.codePointCount(0, text.length()) > limit ? safe + "..." : safe.toString();
    }
}
