package dev.joingen.check;

import static java.util.Objects.requireNonNull;

import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.format.Format;
import dev.joingen.model.Endpoint;
import dev.joingen.model.Field;
import dev.joingen.model.Type;
import dev.joingen.relation.Input;
import dev.joingen.spec.References;
import dev.joingen.spec.Spec;
import dev.joingen.spec.Value;
import java.time.Instant;
import java.util.List;

/** What an input's fields and time ask of its source. */
record SourceRules(Diagnostics diagnostics, Spec.Input written, Input input) {
    void check() {
        written.fields().stream().filter(field -> field.metadata() != null).forEach(this::checkMetadata);
        Endpoint source = input.source();
        Input.Time time = input.time();
        if (source == null) {
            return;
        }
        source.withHistory().forEach(part -> written.fields().forEach(field -> checkField(field, part)));
        checkSeams(source);
        if (time != null
                && time.maxDrift() != null
                && (source.isAtRest() || !source.history().isEmpty())) {
            diagnostics.error(
                    source.span(),
                    "Flink cannot pause "
                            + (source.kind() == Endpoint.Kind.JDBC
                                    ? "a table"
                                    : source.history().isEmpty() ? "files" : "a history")
                            + " for max_drift",
                    "it is for kafka and connector sources");
        }
        if (time != null
                && source.kind() == Endpoint.Kind.CONNECTOR
                && time.delay().toDays() >= 999) {
            diagnostics.error(source.span(), "a connector's watermark is SQL's, whose delay must be under 999 days");
        }
        if (time != null && time.maxDrift() != null && source.options().containsKey(Endpoint.CATALOG)) {
            diagnostics.error(
                    source.span(),
                    "Flink cannot pause a catalog's table for max_drift",
                    "it is for kafka and connector sources");
        }
        List<String> fields = input.fields().stream()
                .filter(field -> field.metadata() == null)
                .map(Field::name)
                .toList();
        new MessageKeyRules(diagnostics, source)
                .check(
                        input.name() + " has no field",
                        fields,
                        input.primaryKey().stream().map(Field::name).toList());
    }

    private void checkSeams(Endpoint source) {
        if (input.isChanging() && input.primaryKey().isEmpty()) {
            source.history().stream()
                    .filter(part -> !part.isChangelog())
                    .findFirst()
                    .ifPresent(export -> diagnostics.error(
                            export.span(),
                            "a row that is both in this export and among the changes would count twice, since "
                                    + input.name() + " has no primary_key",
                            "give it one, so that a change replaces the exported row"));
        }
        Instant previous = Instant.MIN;
        for (Endpoint part : source.history()) {
            String until = part.text(Endpoint.UNTIL);
            if (until.isEmpty()) {
                continue;
            }
            if (input.isChanging()) {
                diagnostics.error(
                        part.span(),
                        input.name() + " changes, so a later source simply replaces the rows of an earlier one",
                        "remove until, and let the changes begin no later than the export");
            } else if (input.time() == null || input.isStampedOnArrival()) {
                diagnostics.error(
                        part.span(),
                        "until goes by event time, and " + input.name() + " has none",
                        "add time: {field: ...}, or remove until");
            } else if (!References.areIn(until)) {
                if (!Instant.parse(until).isAfter(previous)) {
                    diagnostics.error(
                            part.span(), "until must be later than that of the source before it, " + previous);
                }
                previous = Instant.parse(until);
            }
        }
    }

    private void checkField(Spec.Field field, Endpoint source) {
        if (field.zone() != null && source.kind() != Endpoint.Kind.FILE && source.kind() != Endpoint.Kind.KAFKA) {
            diagnostics.error(
                    field.name().span(), "a field's own zone is for files and Kafka", "give this source a zone");
        }
        if (field.metadata() == null
                && String.valueOf(field.from()).startsWith("before.")
                && source.isChangelog()
                && input.primaryKey().isEmpty()) {
            diagnostics.error(
                    field.name().span(),
                    "a later change would not find its row, which had another value before",
                    "give the input a primary_key, or read its changes as events");
        }
    }

    private void checkMetadata(Spec.Field field) {
        Value.Text metadata = requireNonNull(field.metadata());
        String name = metadata.text();
        List<Type> types = switch (name) {
            case "headers" ->
                List.of(
                        new Type.MapOf(Type.Simple.STRING, Type.Simple.STRING),
                        new Type.MapOf(Type.Simple.STRING, Type.Simple.BYTES));
            case "timestamp", "message_timestamp" -> List.of(Type.Simple.TIMESTAMP);
            case "partition" -> List.of(Type.Simple.INT, Type.Simple.LONG);
            case "offset" -> List.of(Type.Simple.LONG);
            case "header" -> List.of(Type.Simple.STRING, Type.Simple.BYTES);
            default -> List.of(Type.Simple.STRING);
        };
        Endpoint source = input.source();
        if (field.type() != null && !types.contains(field.type())) {
            diagnostics.error(
                    metadata.span(), "the " + name + " of a record is " + types.get(0) + ", not " + field.type());
        } else if (source != null && !knows(source, name)) {
            diagnostics.error(
                    metadata.span(),
                    "the records of this source have no " + name,
                    "Kafka's have a timestamp, a partition, an offset, a topic and headers, and change events a timestamp, an op and a table");
        } else if (name.equals("op")
                && source != null
                && source.isChangelog()
                && input.primaryKey().isEmpty()) {
            diagnostics.error(
                    metadata.span(),
                    "a deletion would not find its row, which had another op",
                    "give " + input.name() + " a primary_key, or events");
        }
    }

    private static boolean knows(Endpoint source, String metadata) {
        return (source.kind() == Endpoint.Kind.KAFKA && !metadata.matches("op|table"))
                || (source.formatHas(Format.Trait.CHANGE_EVENTS) && metadata.matches("timestamp|op|table"));
    }
}
