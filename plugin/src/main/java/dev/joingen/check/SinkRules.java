package dev.joingen.check;

import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.Hints;
import dev.joingen.diagnostic.Span;
import dev.joingen.model.Endpoint;
import dev.joingen.model.Setting;
import dev.joingen.model.Type;
import dev.joingen.relation.CheckedSpec;
import dev.joingen.relation.Input;
import dev.joingen.relation.Output;
import dev.joingen.relation.Select;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** What a join's sinks ask of its result and of each other. */
record SinkRules(Diagnostics diagnostics, CheckedSpec spec) {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{[^}]*}");

    void check() {
        spec.outputs().forEach(this::check);
        Set<String> folders = new HashSet<>();
        sinks().filter(one -> one.kind() == Endpoint.Kind.FILE)
                .filter(one -> !folders.add(one.text("file").replaceFirst("/+$", "")))
                .forEach(one ->
                        diagnostics.error(one.span(), "another sink writes to this folder, and their rows would mix"));
        sinks().filter(sink -> sink.kind() == Endpoint.Kind.KAFKA).forEach(this::checkIsNotRead);
    }

    private Stream<Endpoint> sinks() {
        return Stream.concat(spec.outputs().stream().map(Output::sink), spec.reportSinks());
    }

    private void checkIsNotRead(Endpoint sink) {
        for (Input input : spec.inputs()) {
            Endpoint source = input.source();
            if (source != null
                    && source.kind() == Endpoint.Kind.KAFKA
                    && Objects.equals(
                            source.options().get("servers"), sink.options().get("servers"))
                    && source.columnsIn("kafka").stream().anyMatch(pattern -> finds(pattern, sink.text("kafka")))) {
                diagnostics.error(
                        sink.span(),
                        "the pattern of " + input.name()
                                + " finds this topic too, so the job would read what it writes",
                        "narrow the pattern, or give this topic another name");
            }
        }
    }

    /** A reference stands for the same text in both. Without one of these signs, it is no pattern but a topic's name. */
    private static boolean finds(String pattern, String topic) {
        try {
            return REFERENCE.matcher(pattern).replaceAll("").matches(".*[*+?|(\\[].*")
                    && topic.matches(REFERENCE
                            .matcher(pattern)
                            .replaceAll(found -> Matcher.quoteReplacement(Pattern.quote(found.group()))));
        } catch (PatternSyntaxException e) {
            // The job names it when it starts, with its references filled in.
            return false;
        }
    }

    /** Whether it takes rows back, and its sink could not find them. */
    static boolean lacksKey(Output output) {
        return output.changes()
                && output.sink().kind().hasKeys()
                && !output.sink().isChangelog()
                && !output.writesFinalRows()
                && output.primaryKey().isEmpty();
    }

    private void check(Output output) {
        Endpoint sink = output.sink();
        boolean changelog = output.changes();
        if (lacksKey(output)) {
            diagnostics.error(
                    sink.span(),
                    "this output takes rows back, and a " + sink.kind() + " sink needs a key to find them by",
                    "add primary_key to the output, with the columns that tell its rows apart");
        }
        if (sink.options().containsKey(Endpoint.UPSERTS) && !output.upserts() && !lacksKey(output)) {
            diagnostics.error(sink.span(), "upserts is for an output that has a primary_key");
        }
        checkPartitions(output);
        checkNamedColumns(output);
        spec.inputs().stream()
                .filter(input -> output.writesFinalRows()
                        && input.source() != null
                        && input.source().kind() != Endpoint.Kind.CONNECTOR
                        && input.source().isEndless())
                .findFirst()
                .ifPresent(input -> diagnostics.error(
                        sink.span(),
                        input.name() + " never ends, so the final rows would never be written",
                        "give its source a stop, or remove changes"));
        output.atWriting().stream()
                .filter(column -> output.primaryKey().contains(column.name()))
                .forEach(column ->
                        diagnostics.error(column.formula().span(), "the time of writing cannot be in the primary key"));
        for (Select.Column column : output.columns()) {
            Type type = column.formula().type();
            if (changelog
                    && !output.writesFinalRows()
                    && !sink.kind().hasKeys()
                    && column.name().equals("_op")) {
                diagnostics.error(
                        column.formula().span(),
                        "a changelog has a column _op of its own",
                        "give this one another name with AS");
            } else if (output.upserts()
                    && output.primaryKey().contains(column.name())
                    && (type.isFloating() || type.isNested())) {
                diagnostics.error(column.formula().span(), "a primary key cannot be " + type);
            }
        }
        new MessageKeyRules(diagnostics, sink)
                .check(
                        "the output has no column",
                        output.columns().stream().map(Select.Column::name).toList(),
                        output.primaryKey());
    }

    private void checkNamedColumns(Output output) {
        Endpoint sink = output.sink();
        Map<String, Type> types = new LinkedHashMap<>();
        output.columns()
                .forEach(column -> types.put(column.name(), column.formula().type()));
        for (String key : List.of("omit", "headers", "message_timestamp", "metadata", "types")) {
            for (String name : sink.columnsIn(key)) {
                Type type = types.get(name);
                if (type == null) {
                    diagnostics.error(
                            sink.span(),
                            "the output has no column '" + name + "' for " + key,
                            Hints.choose(name, types.keySet()));
                } else if (key.equals("message_timestamp") && !type.isTimestamp() && !type.isDateTime()) {
                    diagnostics.error(sink.span(), "a message's timestamp cannot be " + name + ", which is " + type);
                }
            }
        }
        if (sink.columnsIn("omit").containsAll(types.keySet())) {
            diagnostics.error(sink.span(), "omit leaves no column to write");
        }
    }

    private void checkPartitions(Output output) {
        Setting written = output.sink().options().get("partition_by");
        List<String> names = output.columns().stream().map(Select.Column::name).toList();
        Set<String> seen = new HashSet<>();
        for (String name : written == null ? List.<String>of() : written.templates()) {
            Span span = output.sink().span();
            if (!names.contains(name)) {
                diagnostics.error(
                        span, "the output has no column '" + name + "' to partition by", Hints.choose(name, names));
            } else if (!seen.add(name)) {
                diagnostics.error(span, "duplicate column '" + name + "' in partition_by");
            } else if (output.columns()
                    .get(names.indexOf(name))
                    .formula()
                    .type()
                    .isNested()) {
                diagnostics.error(span, name + " has parts, so it cannot name a folder");
            } else if (name.matches("[._].*")) {
                diagnostics.error(
                        span,
                        "readers skip a folder whose name begins with . or _",
                        "give " + name + " another name with AS");
            }
        }
    }
}
