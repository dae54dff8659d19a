package dev.joingen.draft;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.joingen.support.format.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a CSV or JSON file.
 *
 * @param columns each one's cells by its name or dotted path; a cell is null, a text, or a list of texts
 * @param later of each column of a CSV file, one value of each form that it has in the rest of the file
 */
record Sample(
        Path file, boolean csv, Map<String, List<@Nullable Object>> columns, Map<String, Collection<String>> later) {
    private static final int MOST_BYTES = 4 << 20;
    private static final int MOST_ROWS = 30_000;
    private static final int DEEPEST = 8;

    /** The message of its exception names the file and the cause. */
    static Sample read(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new IOException(file + " is not a file");
        }
        byte[] bytes;
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        try (InputStream in = open(file)) {
            bytes = in.readNBytes(MOST_BYTES);
        }
        String text;
        try (Text decoded = new Text(name, new ByteArrayInputStream(bytes), null)) {
            text = decoded.rest().replace(Text.UNDECODABLE, '?').strip();
        }
        boolean csv = !text.startsWith("{") && !text.startsWith("[");
        char delimiter = csv ? delimiter(text) : ',';
        List<List<String>> table = csv ? widest(cells(text, delimiter)) : List.of();
        List<Map<String, @Nullable Object>> rows = csv ? csvRows(table) : jsonRows(text);
        // The last row of a long file is cut short.
        rows = rows.subList(0, Math.max(0, rows.size() - (csv && bytes.length == MOST_BYTES ? 1 : 0)));
        Map<String, List<@Nullable Object>> columns = new LinkedHashMap<>();
        rows.forEach(row -> row.keySet().forEach(column -> columns.putIfAbsent(column, new ArrayList<>())));
        rows.forEach(row -> columns.forEach((column, cells) -> cells.add(row.get(column))));
        columns.keySet()
                .removeIf(column -> column.isBlank()
                        || columns.keySet().stream().anyMatch(other -> !csv && other.startsWith(column + ".")));
        if (columns.isEmpty() || text.indexOf(0) >= 0) {
            throw new IOException(file + " has no rows of CSV with a header, nor JSON objects");
        }
        try (Text whole = new Text(name, open(file), null)) {
            return new Sample(
                    file,
                    csv,
                    columns,
                    csv ? ValueForms.of(reader(delimiter), whole.reader(), table.get(0)) : Map.of());
        }
    }

    private static InputStream open(Path file) throws IOException {
        InputStream in = Files.newInputStream(file);
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".gz") ? new GZIPInputStream(in) : in;
    }

    /** The one that gives most rows one width. */
    private static char delimiter(String text) {
        return Stream.of(',', ';', '\t', '|')
                .map(delimiter -> Map.entry(delimiter, score(widest(cells(text, delimiter)))))
                .reduce((a, b) -> b.getValue() > a.getValue() ? b : a)
                .orElseThrow()
                .getKey();
    }

    /** The table's first row is its header. */
    private static List<Map<String, @Nullable Object>> csvRows(List<List<String>> table) {
        List<Map<String, @Nullable Object>> rows = new ArrayList<>();
        for (List<String> cells : table.stream().skip(1).toList()) {
            Map<String, @Nullable Object> row = new LinkedHashMap<>();
            IntStream.range(0, cells.size())
                    .forEach(i ->
                            row.put(table.get(0).get(i).strip(), cells.get(i).isEmpty() ? null : cells.get(i)));
            rows.add(row);
        }
        return rows;
    }

    private static long score(List<List<String>> table) {
        return table.isEmpty() || table.get(0).size() == 1
                ? 0
                : (long) table.size() * table.get(0).size();
    }

    private static CsvReader.CsvReaderBuilder reader(char delimiter) {
        return CsvReader.builder()
                .fieldSeparator(delimiter)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(true);
    }

    private static List<List<String>> cells(String text, char delimiter) {
        List<List<String>> rows = new ArrayList<>();
        try {
            reader(delimiter).ofCsvRecord(text).stream()
                    .limit(MOST_ROWS)
                    .forEach(record -> rows.add(record.getFields()));
        } catch (CsvParseException e) {
            // The delimiter is wrong, or a row is broken. The rows before it still count.
        }
        rows.removeIf(row -> row.stream().allMatch(String::isBlank));
        return rows;
    }

    private static List<List<String>> widest(List<List<String>> rows) {
        List<List<String>> usual = rows.stream()
                .collect(Collectors.groupingBy(List::size, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .reduce((a, b) -> b.size() >= a.size() ? b : a)
                .orElse(List.of());
        // A spreadsheet pads its title to the table's width.
        return usual.stream()
                .dropWhile(row -> row.size() > 1
                        && row.stream().filter(cell -> !cell.isBlank()).count() == 1)
                .toList();
    }

    private static List<Map<String, @Nullable Object>> jsonRows(String text) throws IOException {
        List<Map<String, @Nullable Object>> rows = new ArrayList<>();
        try (JsonParser json = new JsonFactory().createParser(text)) {
            for (JsonToken token = json.nextToken();
                    token != null && rows.size() < MOST_ROWS;
                    token = json.nextToken()) {
                if (token == JsonToken.START_OBJECT) {
                    Map<String, @Nullable Object> row = new LinkedHashMap<>();
                    flatten(json, "", row, 0);
                    rows.add(row);
                }
            }
        } catch (JsonProcessingException e) {
            // The sample ends in mid-row, or a row is broken. The rows before it still count.
        }
        return rows;
    }

    private static void flatten(JsonParser json, String path, Map<String, @Nullable Object> row, int depth)
            throws IOException {
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            String name = path + json.currentName();
            JsonToken token = json.nextToken();
            if (token == JsonToken.START_OBJECT && depth < DEEPEST) {
                flatten(json, name + ".", row, depth + 1);
            } else if (token == JsonToken.START_ARRAY) {
                List<String> elements = new ArrayList<>();
                for (JsonToken element = json.nextToken(); element != JsonToken.END_ARRAY; element = json.nextToken()) {
                    if (element != JsonToken.VALUE_NULL) {
                        elements.add(json.getText());
                    }
                    json.skipChildren();
                }
                row.put(name, elements);
            } else {
                row.put(name, token == JsonToken.VALUE_NULL ? null : json.getText());
                json.skipChildren();
            }
        }
    }
}
