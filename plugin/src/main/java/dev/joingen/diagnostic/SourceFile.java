package dev.joingen.diagnostic;

/**
 * A spec's text.
 *
 * @param path as messages show it, with forward slashes
 */
public record SourceFile(String path, String text) {
    public static final int MOST_CHARS = 1 << 20;

    /** Stands for bytes that are not text. Unicode keeps this code point out of all text. */
    public static final char UNDECODABLE = (char) 0xffff;

    /** Drops a byte order mark and makes all line endings alike, which moves no line or column. */
    public SourceFile {
        text = text.replaceFirst("^\\x{feff}", "").replace("\r\n", "\n").replace('\r', '\n');
    }

    public String fileName() {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    public Span start() {
        return new Span(this, 0, 0);
    }
}
