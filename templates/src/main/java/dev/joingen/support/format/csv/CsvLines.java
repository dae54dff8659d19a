package dev.joingen.support.format.csv;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.Writer;
import java.util.List;

/** Joins cells into lines, without their endings. For one thread. */
final class CsvLines {
    private final StringBuilder text = new StringBuilder();
    private final CsvWriter csv;

    CsvLines(char delimiter) {
        csv = CsvWriter.builder()
                .fieldSeparator(delimiter)
                .lineDelimiter(LineDelimiter.LF)
                .bufferSize(0)
                .build(new Appender());
    }

    String of(List<String> cells) {
        return of(cells.toArray(String[]::new));
    }

    String of(String[] cells) {
        text.setLength(0);
        csv.writeRecord(cells);
        return text.substring(0, text.length() - 1);
    }

    /** A {@code StringWriter} would take a lock for each cell. */
    private final class Appender extends Writer {
        @Override
        public void write(int character) {
            text.append((char) character);
        }

        @Override
        public void write(String string, int offset, int length) {
            if (length == string.length()) {
                text.append(string);
            } else {
                text.append(string, offset, offset + length);
            }
        }

        @Override
        public void write(char[] buffer, int offset, int length) {
            text.append(buffer, offset, length);
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
