package dev.joingen.support.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.MessageFormat;
import dev.joingen.support.format.Notices;
import dev.joingen.support.format.Structure;
import java.io.IOException;
import java.time.ZoneId;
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
        List<String> names = columns.names();
        LeadingSpaces spaces = new LeadingSpaces(notices);
        return message -> {
            List<String> cells = cells(MessageFormat.text(message));
            if (cells.size() != names.size()) {
                throw new BadValue("the message has " + cells.size() + " cells, but the fields are " + names.size());
            }
            Map<String, @Nullable Object> row = new HashMap<>();
            for (int i = 0; i < cells.size(); i++) {
                String cell = trim ? cells.get(i).strip() : cells.get(i);
                row.put(names.get(i), cell.isEmpty() ? null : cell);
                if (columns.members().get(i).structure() == Structure.Simple.STRING) {
                    spaces.see(names.get(i), cell);
                }
            }
            spaces.endRow();
            return row;
        };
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
    public MessageFormat.Writer writer(Structure.RowOf columns, String subject, ZoneId zone) {
        return row -> {
            List<String> cells = row.values().stream()
                    .map(value -> value == null ? "" : Json.text(value))
                    .toList();
            return CsvEncoder.line(cells, delimiter).getBytes(UTF_8);
        };
    }
}
