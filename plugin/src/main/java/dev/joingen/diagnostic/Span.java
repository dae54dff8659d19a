package dev.joingen.diagnostic;

/** A stretch of a spec, in chars from its start. */
public record Span(SourceFile file, int start, int end) {
    /** From 1. */
    public int line() {
        return 1 + (int) file.text().chars().limit(start).filter(c -> c == '\n').count();
    }

    /** From 1. */
    public int column() {
        return 1 + file.text().codePointCount(lineStart(), start);
    }

    public Span through(Span other) {
        return new Span(file, Math.min(start, other.start), Math.max(end, other.end));
    }

    public String text() {
        return file.text().substring(start, end);
    }

    int lineStart() {
        return file.text().lastIndexOf('\n', start - 1) + 1;
    }

    int lineEnd() {
        int newline = file.text().indexOf('\n', start);
        return newline < 0 ? file.text().length() : newline;
    }

    @Override
    public String toString() {
        return file.path() + ":" + line() + ":" + column();
    }
}
