package dev.joingen.explain;

import java.util.Locale;

/** A picture, in which all text stays text. */
public final class Svg {
    private final StringBuilder shapes = new StringBuilder();

    Svg() {}

    /** Safe as text, and in an attribute in double quotes. */
    public static String escaped(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replaceAll("[\\p{Cc}\\p{Cs}]", " ");
    }

    /** A kind is a class of the page's style sheet. */
    void box(String kind, long x, long y, long width, long height) {
        add("<rect class=\"%s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"5\"/>", kind, x, y, width, height);
    }

    void dot(String kind, long x, long y) {
        add("<circle class=\"%s\" cx=\"%d\" cy=\"%d\" r=\"6\"/>", kind, x, y);
    }

    void line(String kind, long fromX, long fromY, long toX, long toY) {
        add("<path class=\"%s\" d=\"M%d %dL%d %d\"/>", kind, fromX, fromY, toX, toY);
    }

    /** From left to right. */
    void arrow(String kind, long fromX, long fromY, long toX, long toY) {
        add(
                "<path class=\"%s\" d=\"M%d %dC%d %3$d %4$d %d %d %5$d\"/><path class=\"head\" d=\"M%6$d %5$dl-8 -4v8z\"/>",
                kind, fromX, fromY, (fromX + toX) / 2, toY, toX);
    }

    /** What is cut off shows when the pointer rests on it. */
    void text(String kind, long x, long y, String text, int longest) {
        boolean cut = text.codePointCount(0, text.length()) > longest;
        add(
                "<text class=\"%s\" x=\"%d\" y=\"%d\">%s</text>",
                kind,
                x,
                y,
                cut
                        ? escaped(text.substring(0, text.offsetByCodePoints(0, longest - 1))) + "…<title>"
                                + escaped(text) + "</title>"
                        : escaped(text));
    }

    String markup(String label, long width, long height) {
        return String.format(
                Locale.ROOT,
                "<svg role=\"img\" aria-label=\"%s\" viewBox=\"0 0 %d %d\" width=\"%2$d\">\n%s</svg>\n",
                escaped(label),
                width,
                height,
                shapes);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void add(String format, Object... values) {
        shapes.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
