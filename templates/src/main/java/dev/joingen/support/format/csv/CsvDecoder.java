package dev.joingen.support.format.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.joingen.support.Printable;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Decoded;
import dev.joingen.support.format.Decoder;
import dev.joingen.support.format.RowBuilder;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Text;
import dev.joingen.support.format.Token;
import java.io.IOException;
import java.util.Iterator;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads CSV by the names in its header. A title above the header and blank rows are passed over. */
public final class CsvDecoder<R> implements Decoder<R> {
    private final Text text;
    private final RowBuilder<R> row;
    private final String[] nulls;
    private final @Nullable CsvLayout layout;
    private final int[] cellOfColumn;
    private final Iterator<CsvCells> records;
    private final boolean trim;
    private final LeadingSpaces spaces;
    private long line;

    public CsvDecoder(Text text, RowShape<R> shape, CsvOptions options, Conventions conventions) throws IOException {
        this.text = text;
        this.nulls = options.nulls().toArray(String[]::new);
        this.trim = options.trims();
        this.spaces = new LeadingSpaces(conventions.notices());
        this.layout = CsvLayout.detect(text, shape, options);
        this.row = new RowBuilder<>(shape, layout == null ? conventions : conventions.with(layout.decimal()));
        this.cellOfColumn = layout == null
                ? new int[0]
                : layout.cells().stream().mapToInt(Integer::intValue).toArray();
        boolean spaced = layout != null && layout.spaced();
        this.records = CsvLayout.reader(layout == null ? ',' : layout.delimiter(), trim || spaced)
                .allowUnclosedQuote(false)
                .build(new CsvCells(spaced), text.reader())
                .iterator();
    }

    @Override
    public @Nullable Decoded<R> next() {
        try {
            while (records.hasNext()) {
                CsvCells record = records.next();
                line = record.line();
                if (record.countUpToBlanks(0) > 0 && (layout == null || line > layout.headerLine())) {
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

    private Decoded<R> decode(CsvCells record) {
        CsvLayout known = layout;
        if (known == null) {
            throw text.failure(line, "the file's first row comes after too many blank ones to be found");
        }
        return Decoded.of(line, () -> row(record, known), () -> new CsvLines(known.delimiter()).of(record.texts()));
    }

    private R row(CsvCells record, CsvLayout known) {
        int cells = record.countUpToBlanks(known.width());
        if (cells != known.width()) {
            throw new BadValue("the row has " + cells + (cells == 1 ? " cell" : " cells") + ", but the "
                    + (known.headerLine() == 0 ? "input's fields are " : "header has ") + known.width());
        }
        spaces.endRow();
        for (int column = 0; column < cellOfColumn.length; column++) {
            if (cellOfColumn[column] < 0) {
                row.plain(column, null);
            } else {
                Token cell = record.cell(cellOfColumn[column]);
                give(column, trim ? cell.strip() : cell);
            }
        }
        return row.build();
    }

    private void give(int column, Token cell) {
        if (cell.contains(Text.UNDECODABLE)) {
            throw new BadValue(text.damage());
        }
        if (spaces.isLooking() && row.column(column).isText()) {
            spaces.see(row.column(column).name(), cell.toString());
        }
        if (isNull(cell)) {
            row.plain(column, null);
        } else {
            try {
                row.text(column, cell);
            } catch (BadValue e) {
                throw CsvOptions.USUAL_NULLS.contains(cell.toString())
                        ? e.withHint("if it means NULL, give the source nulls: ['" + cell + "']")
                        : e;
            }
        }
    }

    private boolean isNull(Token cell) {
        for (String word : nulls) {
            if (cell.is(word)) {
                return true;
            }
        }
        return cell.length() == 0;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
