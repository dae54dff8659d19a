package dev.joingen.support.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.MessageFormat;
import dev.joingen.support.format.Notices;
import dev.joingen.support.format.RowBuilder;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Structure;
import dev.joingen.support.format.Text;
import dev.joingen.support.format.Token;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A line of CSV in each message, with its cells in the order of the fields. An empty cell is NULL. */
public final class CsvMessages implements MessageFormat {
    private static final long serialVersionUID = 1L;

    private char delimiter = ',';
    private boolean trim;

    public CsvMessages delimiter(String character) {
        delimiter = CsvOptions.parseDelimiter(character);
        return this;
    }

    /** Cuts the spaces around each cell that is read. */
    public CsvMessages trim(boolean cut) {
        trim = cut;
        return this;
    }

    @Override
    public MessageFormat.Reader reader(Structure.RowOf columns, Notices notices) {
        return new LineReader(columns, new LeadingSpaces(notices));
    }

    private List<String> cells(String line) throws IOException {
        try (CsvReader<CsvRecord> reader =
                CsvLayout.reader(delimiter, trim).allowUnclosedQuote(false).ofCsvRecord(line)) {
            List<CsvRecord> records = reader.stream().toList();
            if (records.size() != 1) {
                throw new BadValue("the message has " + records.size() + " rows of CSV, and not one");
            }
            return records.get(0).getFields();
        } catch (CsvParseException e) {
            throw new BadValue("not valid CSV: a quote is not closed, or the row is too long");
        }
    }

    @Override
    public <R> MessageFormat.Writer<R> writer(RowShape<R> shape, String subject, Conventions conventions) {
        CsvLines lines = new CsvLines(delimiter);
        return row -> {
            String[] cells = new String[shape.columns().size()];
            for (int i = 0; i < cells.length; i++) {
                Object plain = shape.columns().get(i).plain(row, conventions);
                cells[i] = plain == null ? "" : Json.text(plain);
            }
            return lines.of(cells).getBytes(UTF_8);
        };
    }

    private final class LineReader implements MessageFormat.Reader {
        private final List<Structure.Member> columns;
        private final LeadingSpaces spaces;
        private final Token token = new Token();

        LineReader(Structure.RowOf columns, LeadingSpaces spaces) {
            this.columns = columns.members();
            this.spaces = spaces;
        }

        @Override
        public Object read(byte[] message) throws IOException {
            List<String> cells = cells(MessageFormat.text(message));
            if (cells.size() != columns.size()) {
                throw new BadValue("the message has " + cells.size() + " cells, but the fields are " + columns.size());
            }
            Map<String, @Nullable Object> row = new HashMap<>();
            for (int i = 0; i < cells.size(); i++) {
                String cell = trim ? cells.get(i).strip() : cells.get(i);
                row.put(columns.get(i).name(), cell.isEmpty() ? null : cell);
                if (columns.get(i).structure() == Structure.Simple.STRING) {
                    spaces.see(columns.get(i).name(), cell);
                }
            }
            spaces.endRow();
            return row;
        }

        @Override
        public MessageFormat.DirectReader into(RowBuilder<?> row) {
            int[] ofCells = row.sourceColumns();
            boolean usable =
                    columns.stream().map(Structure.Member::name).distinct().count() == ofCells.length
                            && !row.hasPaths();
            return message -> usable
                    && !spaces.isLooking()
                    && split(MessageFormat.text(message).toCharArray(), ofCells, row);
        }

        /** A line without quotes needs no parser, and FastCSV takes longer to make one than this takes to read it. */
        private boolean split(char[] line, int[] ofCells, RowBuilder<?> row) {
            int cell = 0;
            int start = 0;
            for (int i = 0; i <= line.length; i++) {
                char next = i < line.length ? line[i] : delimiter;
                if (next == '"' || next == '\n' || next == '\r' || cell == ofCells.length) {
                    return false;
                }
                if (next == delimiter) {
                    token.of(line, start, i - start);
                    if ((trim ? token.strip() : token).length() > 0) {
                        row.text(ofCells[cell], token);
                    } else {
                        row.plain(ofCells[cell], null);
                    }
                    cell++;
                    start = i + 1;
                }
            }
            return cell == ofCells.length && line.length > 0 && line.length < Text.LONGEST_RECORD;
        }
    }
}
