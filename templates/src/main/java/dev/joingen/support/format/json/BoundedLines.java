package dev.joingen.support.format.json;

import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** Reads lines, and keeps only the start of one that is too long, where {@code readLine} would fill the heap. */
final class BoundedLines {
    private final Reader reader;
    private final int longest;
    private final char[] buffer = new char[8_192];
    private int position;
    private int limit;
    private boolean afterReturn;
    private long number;
    private boolean cut;

    BoundedLines(Reader reader, int longest) {
        this.reader = reader;
        this.longest = longest;
    }

    /** The next line without its ending, or null at the end. */
    @Nullable
    String next() throws IOException {
        StringBuilder line = new StringBuilder(0);
        cut = false;
        number++;
        while (fill()) {
            if (afterReturn && buffer[position] == '\n') {
                position++;
            }
            afterReturn = false;
            int end = position;
            while (end < limit && buffer[end] != '\n' && buffer[end] != '\r') {
                end++;
            }
            if (end < limit && line.isEmpty() && end - position <= longest) {
                String whole = new String(buffer, position, end - position);
                afterReturn = buffer[end] == '\r';
                position = end + 1;
                return whole;
            }
            int taken = Math.min(end - position, longest - line.length());
            cut |= taken < end - position;
            line.append(buffer, position, taken);
            position = end;
            if (end < limit) {
                afterReturn = buffer[position++] == '\r';
                return line.toString();
            }
        }
        return line.isEmpty() ? null : line.toString();
    }

    long number() {
        return number;
    }

    boolean wasCut() {
        return cut;
    }

    private boolean fill() throws IOException {
        if (position == limit) {
            position = 0;
            limit = Math.max(0, reader.read(buffer));
        }
        return position < limit;
    }
}
