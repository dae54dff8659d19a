package dev.joingen.spec;

import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.Hints;
import dev.joingen.diagnostic.Mistake;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads sources and sinks. */
final class EndpointReader {
    private static final List<String> KINDS = List.of("file", "kafka", "jdbc", "connector");
    private static final List<String> CSV_KEYS = List.of("delimiter", "decimal", "header", "nulls");

    /** What an endpoint is for. */
    enum Role {
        SOURCE,
        OUTPUT,
        LATE,
        REJECTS
    }

    private final Diagnostics diagnostics;

    EndpointReader(Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
    }

    @Nullable
    Endpoint read(Value.Entry entry, Role role) {
        String name = entry.key().text();
        if (entry.value() instanceof Value.Text word) {
            return bare(word, name, role);
        }
        List<Value.Entry> entries = Scalars.entries(entry.value(), name);
        List<Value.Text> kinds = entries.stream()
                .map(Value.Entry::key)
                .filter(key -> KINDS.contains(key.text()) || key.text().equals("use"))
                .toList();
        if (kinds.isEmpty()) {
            String first = entries.isEmpty() ? "" : entries.get(0).key().text();
            throw new Mistake(
                    entry.value().span(), name + " does not say of what kind it is", Hints.choose(first, KINDS));
        }
        if (kinds.size() > 1) {
            throw new Mistake(
                    kinds.get(1).span(),
                    name + " is already of the kind " + kinds.get(0).text());
        }
        if (kinds.get(0).text().equals("jdbc") && role == Role.SOURCE) {
            return jdbc(entry);
        }
        if (!kinds.get(0).text().equals("file")) {
            diagnostics.notBuilt(kinds.get(0).span(), "'" + kinds.get(0).text() + "' in " + name);
            return null;
        }
        return file(entry, role);
    }

    private static Endpoint bare(Value.Text word, String name, Role role) {
        if (role != Role.SOURCE && word.text().equals("print")) {
            return new Endpoint(Endpoint.Kind.PRINT, Map.of(), word.span());
        }
        if (role == Role.LATE && word.text().equals("drop")) {
            return new Endpoint(Endpoint.Kind.DROP, Map.of(), word.span());
        }
        String words = switch (role) {
            case SOURCE -> "";
            case LATE -> ", print or drop";
            case OUTPUT, REJECTS -> " or print";
        };
        throw new Mistake(word.span(), name + " does not say of what kind it is", "write {file: PATH}" + words);
    }

    private Endpoint file(Value.Entry entry, Role role) {
        Options options = new Options().text("file", EndpointReader::path);
        if (role == Role.SOURCE || role == Role.OUTPUT) {
            options.choice("format", "csv", "json", "debezium-json", "avro", "avro-confluent")
                    .text("delimiter", EndpointReader::delimiter)
                    .choice("decimal", ".", ",")
                    .text("encoding", EndpointReader::encoding)
                    .flag("header")
                    .list("nulls")
                    .text("zone", text -> Scalars.zone(text).getId());
        } else {
            options.choice("format", "json");
        }
        if (role == Role.SOURCE) {
            options.period("watch");
        } else {
            options.flag("append");
        }
        if (role == Role.OUTPUT) {
            options.text("timestamps", Scalars::timeFormat);
        }
        String what = role == Role.SOURCE ? "a file source" : "this file sink";
        Section section = new Section(what, entry.key().span(), entry.value(), options.keysAnd(), diagnostics);
        Endpoint file = new Endpoint(
                Endpoint.Kind.FILE, options.read(section), entry.value().span());
        checkFormat(file, section, role);
        return file;
    }

    private Endpoint jdbc(Value.Entry entry) {
        Options options = new Options()
                .text("jdbc")
                .text("table")
                .text("user")
                .text("password")
                .text("zone", text -> Scalars.zone(text).getId());
        Section section = new Section(
                        "a jdbc source", entry.key().span(), entry.value(), options.keysAnd(), diagnostics)
                .require("table", "users");
        Endpoint jdbc = new Endpoint(
                Endpoint.Kind.JDBC, options.read(section), entry.value().span());
        String url = jdbc.text("jdbc");
        if (!url.matches("(?s)(jdbc:|\\$\\{).*|")) {
            diagnostics.error(
                    section.at("jdbc"), "this is not a JDBC URL", "such as jdbc:postgresql://host:5432/database");
        }
        boolean inUrl = url.matches("(?is).*([?&;](password|pwd)=(?!\\$\\{)|//[^/:@$]+:(?!\\$\\{)[^/]*@).*");
        if (inUrl || !jdbc.text("password").matches("(\\$\\{([\\w.-]+:?|file:[^}]+)})?")) {
            diagnostics.error(
                    section.at(inUrl ? "jdbc" : "password"),
                    "a password that is written here would be in the generated code and in the jar",
                    "write password: '${DB_PASSWORD}', or '${file:/run/secrets/db}'");
        }
        return jdbc;
    }

    private void checkFormat(Endpoint file, Section section, Role role) {
        String path = file.text("file").toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
        String format = file.text("format");
        if (format.matches(role == Role.SOURCE ? "avro.*" : "debezium-json|avro.*")
                || (format.isEmpty() && path.endsWith(".avro"))) {
            diagnostics.notBuilt(
                    section.at(format.isEmpty() ? "file" : "format"),
                    "the format " + (format.isEmpty() ? "avro" : format));
        }
        // A source's folder may hold CSV files, but a sink's format is settled by its own name.
        boolean json = format.endsWith("json")
                || (format.isEmpty()
                        && (role == Role.SOURCE ? path.matches(".*\\.(nd)?jsonl?") : !path.matches(".*(\\.[ct]sv|})")));
        for (String key : CSV_KEYS) {
            if (json && section.has(key)) {
                diagnostics.error(
                        section.at(key), key + " is for CSV, but this is JSON", "add format: csv, or remove it");
            }
        }
    }

    private static String path(Value.Text text) {
        if (text.text().isBlank()) {
            throw new Mistake(text.span(), "the path is empty");
        }
        return text.text();
    }

    private static String delimiter(Value.Text text) {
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
