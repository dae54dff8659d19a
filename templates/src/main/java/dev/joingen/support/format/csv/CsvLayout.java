package dev.joingen.support.format.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.joingen.support.Printable;
import dev.joingen.support.format.Column;
import dev.joingen.support.format.DecimalMark;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a CSV file keeps a record's columns, as its first lines show.
 *
 * @param headerLine the line on which the header begins, or 0
 * @param cells for each column of the record, the index of its cell, or -1 if only a folder gives it
 * @param width how many cells a row has
 * @param spaced whether a space after a delimiter is no part of the cell
 */
record CsvLayout(char delimiter, long headerLine, List<Integer> cells, int width, DecimalMark decimal, boolean spaced) {
    private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
    private static final int MOST_LINES_ABOVE_HEADER = 50;

    /** The layout, or null if the file is blank. */
    static @Nullable CsvLayout detect(Text text, RowShape<?> shape, CsvOptions options) throws IOException {
        String sample = text.sample();
        List<String> wanted = shape.columns().stream().map(Column::source).toList();
        Candidate best = null;
        for (char delimiter : options.delimiter() == null ? DELIMITERS : List.of(options.delimiter())) {
            List<CsvRecord> records = parse(sample, delimiter, options.trims());
            for (int i = 0; i < Math.min(records.size(), options.header() ? MOST_LINES_ABOVE_HEADER : 1); i++) {
                Candidate candidate = new Candidate(delimiter, records, i, fit(records.get(i), wanted, options));
                best = best == null || candidate.fit() > best.fit() ? candidate : best;
            }
        }
        if (best == null) {
            return null;
        }
        boolean spaced = options.trim() == null
                && options.header()
                && isSpaced(best.records().get(best.index()));
        if (spaced) {
            best = new Candidate(best.delimiter(), parse(sample, best.delimiter(), true), best.index(), best.fit());
        }
        CsvRecord first = best.records().get(best.index());
        List<Integer> cells = options.header()
                ? shape.columns().stream()
                        .map(column -> cellOf(column, first, text))
                        .toList()
                : inOrder(shape, first.getFieldCount() < wanted.size());
        DecimalMark decimal = options.decimal() != null ? options.decimal() : decimalMark(best, shape, cells);
        return options.header()
                ? new CsvLayout(
                        best.delimiter(), first.getStartingLineNumber(), cells, first.getFieldCount(), decimal, spaced)
                : new CsvLayout(best.delimiter(), 0, cells, Collections.max(cells) + 1, decimal, false);
    }

    private static boolean isSpaced(CsvRecord header) {
        return header.getFieldCount() > 1 && header.getFields().stream().skip(1).allMatch(name -> name.startsWith(" "));
    }

    /** The cells of a file without a header. */
    private static List<Integer> inOrder(RowShape<?> shape, boolean withoutFolders) {
        List<Integer> cells = new ArrayList<>();
        int next = 0;
        for (Column<?, ?> column : shape.columns()) {
            cells.add(withoutFolders && column.isInFolder() ? -1 : next++);
        }
        return cells;
    }

    /** With {@code trim}, a quote after a space still opens a quoted cell. */
    static CsvReader.CsvReaderBuilder reader(char delimiter, boolean trim) {
        return CsvReader.builder()
                .trimWhitespacesAroundQuotes(trim)
                .fieldSeparator(delimiter)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(Text.LONGEST_RECORD);
    }

    static boolean isBlank(CsvRecord record) {
        for (int i = 0; i < record.getFieldCount(); i++) {
            if (!record.getField(i).isBlank()) {
                return false;
            }
        }
        return true;
    }

    /** The rows of the sample, which may end in mid-row. */
    private static List<CsvRecord> parse(String sample, char delimiter, boolean trim) throws IOException {
        List<CsvRecord> records = new ArrayList<>();
        try (CsvReader<CsvRecord> reader =
                reader(delimiter, trim).allowUnclosedQuote(true).ofCsvRecord(sample)) {
            reader.forEach(records::add);
        } catch (CsvParseException e) {
            // The delimiter is wrong, or a row is broken. The rows before it still tell the layout.
        }
        records.removeIf(CsvLayout::isBlank);
        return records;
    }

    private static int fit(CsvRecord record, List<String> wanted, CsvOptions options) {
        if (!options.header()) {
            return -Math.abs(record.getFieldCount() - wanted.size());
        }
        Set<String> names = record.getFields().stream().map(CsvLayout::loosely).collect(Collectors.toSet());
        return (int)
                wanted.stream().map(CsvLayout::loosely).filter(names::contains).count();
    }

    private static int cellOf(Column<?, ?> column, CsvRecord header, Text text) {
        String name = column.source();
        List<Integer> found = matching(header, cell -> cell.strip().equals(name));
        if (found.isEmpty()) {
            found = matching(header, cell -> loosely(cell).equals(loosely(name)));
        }
        if (found.size() == 1) {
            return found.get(0);
        }
        if (found.isEmpty() && column.isInFolder()) {
            return -1;
        }
        String names = Printable.line(String.join(", ", header.getFields()));
        String fault = found.isEmpty() ? "has no column " : "has more than one column ";
        String hint = Text.isDamaged(names) ? text.damage() : "from: names a field's column";
        throw text.failure(
                header.getStartingLineNumber(),
                "the header " + fault + Printable.quoted(name) + "; it has " + names + " (" + hint + ")");
    }

    private static List<Integer> matching(CsvRecord header, Predicate<String> test) {
        return IntStream.range(0, header.getFieldCount())
                .filter(i -> test.test(header.getField(i)))
                .boxed()
                .toList();
    }

    /** Order ID, order_id and orderId are one name. */
    private static String loosely(String name) {
        return name.replaceAll("[\\s\\h\"_-]", "").toLowerCase(Locale.ROOT);
    }

    private static DecimalMark decimalMark(Candidate candidate, RowShape<?> shape, List<Integer> cells) {
        for (CsvRecord record : candidate.records()) {
            for (int i = 0; i < cells.size(); i++) {
                if (shape.columns().get(i).fractional() && cells.get(i) >= 0 && cells.get(i) < record.getFieldCount()) {
                    DecimalMark shown =
                            DecimalMark.shownBy(record.getField(cells.get(i)).strip());
                    if (shown != DecimalMark.UNKNOWN) {
                        return shown;
                    }
                }
            }
        }
        return candidate.delimiter() == ';' ? DecimalMark.UNKNOWN : DecimalMark.POINT;
    }

    /** A guess at the delimiter and the first row, with how well it fits the record. */
    private record Candidate(char delimiter, List<CsvRecord> records, int index, int fit) {}
}
