package dev.joingen.support.format.csv;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.joingen.support.format.Column;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.RowShape;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Writes rows as lines of CSV.
 *
 * @param spreadsheet whether text that a spreadsheet would run as a formula gets an apostrophe before it
 */
public record CsvEncoder<R>(
        RowShape<R> shape, char delimiter, String nullText, boolean spreadsheet, Conventions conventions) {
    private static final String FORMULA_STARTS = "=+-@\t\r";

    /** A sign alone, or a number, is shown as it is. */
    private static final Pattern HARMLESS = Pattern.compile("[+-]\\d*+([.,]\\d++)?");

    public String header() {
        return line(shape.names().stream().map(name -> text("", name)).toList(), delimiter);
    }

    public String line(R row) {
        List<String> cells = new ArrayList<>();
        for (Column<R, ?> column : shape.columns()) {
            Object plain = column.plain(row, conventions);
            cells.add(
                    plain == null
                            ? nullText
                            : plain instanceof String text ? text(column.name(), text) : Json.text(plain));
        }
        return line(cells, delimiter);
    }

    private String text(String column, String text) {
        if (text.isEmpty()
                || FORMULA_STARTS.indexOf(text.charAt(0)) < 0
                || HARMLESS.matcher(text).matches()) {
            return text;
        }
        // A changelog's +I and -D are our own.
        if (!spreadsheet && !column.equals("_op")) {
            conventions
                    .notices()
                    .once(
                            column,
                            "a spreadsheet would run %s as a formula. If people open this file in one, set spreadsheet: true on the sink.",
                            text);
        }
        return spreadsheet ? "'" + text : text;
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
