package dev.joingen.support.format.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.joingen.support.Printable;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Column;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Decoded;
import dev.joingen.support.format.Decoder;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Text;
import java.io.IOException;
import java.util.Iterator;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads CSV by the names in its header. A title above the header and blank rows are passed over. */
public final class CsvDecoder<R> implements Decoder<R> {
    private final Text text;
    private final RowShape<R> shape;
    private final Set<String> nulls;
    private final @Nullable CsvLayout layout;
    private final Conventions conventions;
    private final Iterator<CsvRecord> records;
    private final boolean trim;
    private final LeadingSpaces spaces;
    private long line;

    public CsvDecoder(Text text, RowShape<R> shape, CsvOptions options, Conventions conventions) throws IOException {
        this.text = text;
        this.shape = shape;
        this.nulls = Set.copyOf(options.nulls());
        this.trim = options.trim();
        this.spaces = new LeadingSpaces(conventions.notices());
        this.layout = CsvLayout.detect(text, shape, options);
        this.conventions = layout == null ? conventions : conventions.with(layout.decimal());
        this.records = CsvLayout.reader(layout == null ? ',' : layout.delimiter(), trim)
                .allowUnclosedQuote(false)
                .ofCsvRecord(text.reader())
                .iterator();
    }

    @Override
    public @Nullable Decoded<R> next() {
        try {
            while (records.hasNext()) {
                CsvRecord record = records.next();
                line = record.getStartingLineNumber();
                if (!CsvLayout.isBlank(record) && (layout == null || line > layout.headerLine())) {
                    return decode(record);
                }
            }
            spaces.report();
            return null;
        } catch (CsvParseException e) {
            // After a stray quote there is no telling where the next row begins.
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            Matcher place = Pattern.compile("line (\\d+)").matcher(e.getMessage() + " " + cause.getMessage());
            throw text.failure(
                    place.find() ? Long.parseLong(place.group(1)) : line + 1,
                    "not valid CSV: " + Printable.line(String.valueOf(cause.getMessage())));
        }
    }

    private Decoded<R> decode(CsvRecord record) {
        CsvLayout known = layout;
        if (known == null) {
            throw text.failure(line, "the file's first row comes after too many blank ones to be found");
        }
        return Decoded.of(line, () -> row(record, known), () -> CsvEncoder.line(record.getFields(), known.delimiter()));
    }

    private R row(CsvRecord record, CsvLayout known) {
        int cells = record.getFieldCount();
        while (cells > known.width() && record.getField(cells - 1).isBlank()) {
            cells--;
        }
        if (cells != known.width()) {
            throw new BadValue("the row has " + cells + (cells == 1 ? " cell" : " cells") + ", but the "
                    + (known.headerLine() == 0 ? "input's fields are " : "header has ") + known.width());
        }
        spaces.endRow();
        return shape.read(
                index -> {
                    String whole = record.getField(known.cells().get(index));
                    String cell = trim ? whole.strip() : whole;
                    text.requireIntact(cell);
                    Column<R, ?> column = shape.columns().get(index);
                    if (column.isText()) {
                        spaces.see(column.name(), cell);
                    }
                    return cell.isEmpty() || nulls.contains(cell) ? null : cell;
                },
                conventions);
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
