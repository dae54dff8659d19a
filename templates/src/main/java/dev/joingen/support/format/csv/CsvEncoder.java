package dev.joingen.support.format.csv;

import dev.joingen.support.format.Column;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.RowShape;
import java.util.regex.Pattern;

/** Writes rows as lines of CSV. For one thread. */
public final class CsvEncoder<R> {
    private static final String FORMULA_STARTS = "=+-@\t\r";

    /** A sign alone, or a number, is shown as it is. */
    private static final Pattern HARMLESS = Pattern.compile("[+-]\\d*+([.,]\\d++)?");

    private final RowShape<R> shape;
    private final String nullText;
    private final boolean spreadsheet;
    private final Conventions conventions;
    private final CsvLines lines;

    /** For a spreadsheet, text that it would run as a formula gets an apostrophe before it. */
    public CsvEncoder(
            RowShape<R> shape, char delimiter, String nullText, boolean spreadsheet, Conventions conventions) {
        this.shape = shape;
        this.nullText = nullText;
        this.spreadsheet = spreadsheet;
        this.conventions = conventions;
        this.lines = new CsvLines(delimiter);
    }

    String header() {
        return lines.of(shape.names().stream().map(name -> text("", name)).toList());
    }

    public String line(R row) {
        String[] cells = new String[shape.columns().size()];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = cell(shape.columns().get(i), row);
        }
        return lines.of(cells);
    }

    private String cell(Column<R, ?> column, R row) {
        if (column.isUnboxed()) {
            return Long.toString(column.whole(row));
        }
        Object plain = column.plain(row, conventions);
        return plain == null ? nullText : plain instanceof String text ? text(column.name(), text) : Json.text(plain);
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
}
