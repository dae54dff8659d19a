package dev.joingen.spec;

import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.Mistake;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the {@code inputs} of a spec. */
final class InputReader {
    private final Diagnostics diagnostics;

    InputReader(Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
    }

    List<Spec.Input> readAll(Value.Entry inputs) {
        List<Spec.Input> all = new ArrayList<>();
        for (Value.Entry entry : Scalars.entries(inputs.value(), "inputs")) {
            Spec.Input input = diagnostics.attempt(() -> input(entry));
            all.add(
                    input != null
                            ? input
                            : new Spec.Input(entry.key(), "", List.of(), null, List.of(), null, null, false));
        }
        if (all.size() < 2) {
            diagnostics.error(inputs.key().span(), "a join needs two inputs");
        }
        return all;
    }

    private Spec.Input input(Value.Entry entry) {
        int errors = diagnostics.errors();
        requireName(entry.key());
        Section input = Section.of(
                        entry,
                        diagnostics,
                        "description",
                        "fields",
                        "time",
                        "primary_key",
                        "filter",
                        "source",
                        "dedupe",
                        "avro",
                        "class",
                        "use")
                .refuseUnbuilt("dedupe", "avro", "class", "use");
        if (!input.has("avro") && !input.has("class") && !input.has("use")) {
            input.require("fields", "{id: long, placed_at: timestamp}");
        }
        return new Spec.Input(
                entry.key(),
                input.get("description", Value.Text::text, ""),
                Objects.requireNonNullElse(input.entry("fields", this::fields), List.of()),
                input.entry("time", this::time),
                input.texts("primary_key"),
                input.text("filter"),
                input.entry(
                        "source", source -> new EndpointReader(diagnostics).read(source, EndpointReader.Role.SOURCE)),
                diagnostics.errors() == errors);
    }

    private List<Spec.Field> fields(Value.Entry fields) {
        List<Value.Entry> entries = Scalars.entries(fields.value(), "fields");
        if (entries.isEmpty()) {
            throw new Mistake(fields.key().span(), "an input needs at least one field");
        }
        List<Spec.Field> all = new ArrayList<>();
        for (Value.Entry entry : entries) {
            Spec.Field field = diagnostics.attempt(() -> field(entry));
            all.add(field != null ? field : new Spec.Field(entry.key(), null, true, null, null, null, ""));
        }
        return all;
    }

    private Spec.Field field(Value.Entry entry) {
        Value.Text name = entry.key();
        requireName(name);
        if (!(entry.value() instanceof Value.Entries)) {
            TypeReader.Declared declared = TypeReader.declared(Scalars.text(entry.value(), "the field " + name.text()));
            return new Spec.Field(name, declared.type(), declared.nullable(), null, null, null, "");
        }
        Section field = Section.of(entry, diagnostics, "type", "format", "from", "description", "expr", "metadata")
                .refuseUnbuilt("expr");
        field.only("from", !field.has("metadata"), "a field of the record itself")
                .only("format", !field.has("metadata"), "a field of the record itself");
        if (!field.has("expr")) {
            field.require("type", "string");
        }
        TypeReader.Declared declared = field.get("type", TypeReader::declared);
        Type type = declared == null ? null : declared.type();
        return new Spec.Field(
                name,
                type,
                declared == null || declared.nullable(),
                field.get("format", text -> format(text, type)),
                field.get("from", Value.Text::text),
                field.get(
                        "metadata",
                        text -> new Value.Text(
                                Scalars.choice(text, "metadata", List.of("timestamp", "partition", "offset")),
                                text.span())),
                field.get("description", Value.Text::text, ""));
    }

    private static String format(Value.Text text, @Nullable Type type) {
        if (type != null && !type.isTime()) {
            throw new Mistake(text.span(), "format is for timestamps and dates, but this field is " + type);
        }
        if (type == Type.Simple.DATE && text.text().matches("epoch-.*|iso")) {
            throw new Mistake(
                    text.span(), "a date's format is a pattern", "such as dd.MM.yyyy; without one it is ISO-8601");
        }
        return Scalars.timeFormat(text);
    }

    private Spec.@Nullable Time time(Value.Entry entry) {
        if (entry.value() instanceof Value.Text word) {
            if (!word.text().equals("processing")) {
                throw new Mistake(
                        word.span(), "time is processing, or names a field", "such as {field: " + word.text() + "}");
            }
            return new Spec.Time(word, true, Duration.ZERO, null, null);
        }
        Section time = Section.of(entry, diagnostics, "field", "delay", "idle", "max_drift")
                .require("field", "placed_at");
        Value.Text field = time.text("field");
        Duration delay = time.get("delay", Scalars::notNegative, Duration.ZERO);
        Duration idle = time.get("idle", Scalars::positive);
        Duration maxDrift = time.get("max_drift", Scalars::positive);
        return field == null ? null : new Spec.Time(field, false, delay, idle, maxDrift);
    }

    private static void requireName(Value.Text name) {
        if (name.text().isBlank() || name.text().length() > 200 || name.text().matches("(?s).*\\p{Cc}.*")) {
            throw new Mistake(name.span(), "a name has 1 to 200 characters, and no line break or control character");
        }
    }
}
