package dev.joingen.support.format;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Writes rows as lines of CSV. */
public record CsvEncoder<R>(RowShape<R> shape, char delimiter, String nullText, Conventions conventions) {
    public String header() {
        return line(shape.columns().stream().map(Column::name).toList(), delimiter);
    }

    public String line(R row) {
        List<String> cells = new ArrayList<>();
        for (Column<R, ?> column : shape.columns()) {
            Object plain = column.plain(row, conventions);
            cells.add(plain == null ? nullText : Json.text(plain));
        }
        return line(cells, delimiter);
    }

    static String line(List<String> cells, char delimiter) {
        StringWriter line = new StringWriter();
        try (CsvWriter csv = CsvWriter.builder()
                .fieldSeparator(delimiter)
                .lineDelimiter(LineDelimiter.LF)
                .bufferSize(0)
                .build(line)) {
            csv.writeRecord(cells);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return line.getBuffer().substring(0, line.getBuffer().length() - 1);
    }
}
