package dev.joingen.draft;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.Reader;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds the odd values deep in a CSV file, such as one {@code NA} among numbers, without holding the file. */
final class ValueForms {
    private static final int MOST_ROWS = 5_000_000;
    private static final int MOST_FORMS = 200;
    private static final int LONGEST_FORM = 40;

    private ValueForms() {}

    /** For each column, one value of each form. Values that differ only in their digits have one form, unless one begins with a zero. */
    static Map<String, Collection<String>> of(CsvReader.CsvReaderBuilder csv, Reader text, List<String> header) {
        List<Map<String, String>> forms = header.stream()
                .<Map<String, String>>map(column -> new HashMap<>())
                .toList();
        List<String> names = header.stream().map(String::strip).toList();
        try {
            csv.ofCsvRecord(text).stream()
                    .limit(MOST_ROWS)
                    .map(CsvRecord::getFields)
                    .dropWhile(
                            cells -> !cells.stream().map(String::strip).toList().equals(names))
                    .skip(1)
                    .filter(cells -> cells.size() == header.size())
                    .forEach(cells -> IntStream.range(0, cells.size())
                            .filter(i -> !cells.get(i).isBlank() && forms.get(i).size() < MOST_FORMS)
                            .forEach(i -> forms.get(i).putIfAbsent(form(cells.get(i)), cells.get(i))));
        } catch (CsvParseException e) {
            // A row is broken, which the job will report. The rows before it still count.
        }
        Map<String, Collection<String>> values = new HashMap<>();
        IntStream.range(0, names.size())
                .forEach(i -> values.put(names.get(i), forms.get(i).values()));
        return values;
    }

    private static String form(String value) {
        char[] form = value.substring(0, Math.min(LONGEST_FORM, value.length())).toCharArray();
        for (int i = 0; i < form.length; i++) {
            if (Character.isDigit(form[i]) && (i > 0 || form[i] != '0')) {
                form[i] = '9';
            }
        }
        return new String(form);
    }
}
