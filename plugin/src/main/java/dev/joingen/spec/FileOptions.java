package dev.joingen.spec;

import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.Mistake;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;

/** The options of {@code file} sources and sinks. */
final class FileOptions {
    private static final List<String> CSV_KEYS =
            List.of("delimiter", "decimal", "header", "nulls", "trim", "spreadsheet");

    private FileOptions() {}

    static Options of(EndpointReader.Role role) {
        Options options = new Options().text("file", FileOptions::path);
        switch (role) {
            case SOURCE ->
                options.choice("format", "csv", "json", "debezium-json", "avro")
                        .fixedChoice("decimals", "binary", "text");
            case OUTPUT -> options.choice("format", "csv", "json", "avro").text("schema");
            case LATE, REJECTS -> options.choice("format", "json");
        }
        if (role.hasRows()) {
            options.text("delimiter", FileOptions::delimiter)
                    .choice("decimal", ".", ",")
                    .text("encoding", FileOptions::encoding)
                    .flag("header")
                    .list("nulls")
                    .zone();
        }
        if (role == EndpointReader.Role.SOURCE) {
            return options.flag("trim").period("watch");
        }
        options.flag("append");
        return role == EndpointReader.Role.OUTPUT
                ? options.flag("spreadsheet").text("timestamps", Scalars::timeFormat)
                : options;
    }

    static void check(Endpoint file, Section section, EndpointReader.Role role, Diagnostics diagnostics) {
        String path = file.text("file").toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
        String format = file.format();
        boolean source = role == EndpointReader.Role.SOURCE;
        // A source's folder may hold CSV files, but a sink's format is settled by its own name.
        boolean json = format.endsWith("json")
                || (format.isEmpty() && (source ? path.matches(".*\\.(nd)?jsonl?") : !path.matches(".*(\\.[ct]sv|})")));
        boolean avro = format.equals("avro");
        for (String key : CSV_KEYS) {
            if ((json || avro) && section.has(key)) {
                diagnostics.error(
                        section.at(key),
                        key + " is for CSV, but this is " + (avro ? "Avro" : "JSON"),
                        "add format: csv, or remove it");
            }
        }
        section.only("decimals", format.equals("debezium-json"), "the format debezium-json")
                .only("schema", avro, "the format avro")
                .only("encoding", !avro, "text, and Avro is binary")
                .only("timestamps", !avro, "text, and Avro has timestamps of its own");
        if (avro
                && !source
                && (!role.hasRows()
                        || !file.text("file").toLowerCase(Locale.ROOT).equals(path))) {
            diagnostics.error(
                    section.at("file"),
                    role.hasRows()
                            ? "Avro files are compressed within, so they take no .gz"
                            : "reports are JSON, not Avro");
        }
    }

    private static String path(Value.Text text) {
        if (text.text().isBlank()) {
            throw new Mistake(text.span(), "the path is empty");
        }
        return text.text();
    }

    static String delimiter(Value.Text text) {
        if (!text.text().matches("[^\"\\r\\n\\x{10000}-\\x{10ffff}]|tab|\\\\t")) {
            throw new Mistake(text.span(), "a delimiter is one character", "such as ';' or tab");
        }
        return text.text();
    }

    private static String encoding(Value.Text text) {
        try {
            return Charset.forName(text.text()).name();
        } catch (IllegalArgumentException e) {
            throw new Mistake(
                    text.span(),
                    "there is no encoding '" + text.text() + "'",
                    "such as UTF-16, windows-1252 or GB18030");
        }
    }
}
