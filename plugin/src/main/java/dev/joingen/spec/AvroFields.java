package dev.joingen.spec;

import static java.util.Objects.requireNonNull;

import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.SourceFile;
import dev.joingen.diagnostic.Span;
import dev.joingen.model.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads an input's fields from an Avro schema. JSON is YAML, so its mistakes have their places too. */
final class AvroFields {
    private static final int DEEPEST = 16;

    private final Map<String, Type> named = new HashMap<>();

    private final Set<String> uuidTypes = new HashSet<>();
    private final List<Spec.Field> uuids = new ArrayList<>();
    private boolean resolves;

    /**
     * What a schema says of an input.
     *
     * @param uuids those of the fields that are a UUID on a {@code fixed}
     * @param readerSchema the schema's text, if it has defaults or aliases for data that another version of it wrote
     */
    record Read(
            List<Spec.Field> fields,
            List<Spec.Field> uuids,
            @Nullable String readerSchema) {}

    private AvroFields() {}

    static Read read(SourceFile file, Diagnostics diagnostics) {
        Map<String, Value> record =
                keys(YamlReader.read(new SourceFile(file.path(), file.text().replace('\t', ' ')), diagnostics));
        if (!word(record, "type").equals("record")) {
            throw new Mistake(file.start(), "this is not the Avro schema of a record");
        }
        AvroFields reader = new AvroFields();
        List<Spec.Field> fields = reader.fields(record, file.start(), 0);
        return new Read(fields, reader.uuids, reader.resolves ? file.text() : null);
    }

    private List<Spec.Field> fields(Map<String, Value> record, Span span, int depth) {
        if (!(record.get("fields") instanceof Value.Items fields)
                || fields.items().isEmpty()) {
            throw new Mistake(span, "the record needs a list of fields");
        }
        List<Spec.Field> all = new ArrayList<>();
        for (Value item : fields.items()) {
            Map<String, Value> field = keys(item);
            Value.Text name = Scalars.text(required(field, "name", item), "name");
            InputReader.requireName(name);
            if (all.stream().anyMatch(other -> other.name().text().equals(name.text()))) {
                throw new Mistake(name.span(), "duplicate field '" + name.text() + "'");
            }
            Value type = required(field, "type", item);
            boolean nullable =
                    type instanceof Value.Items union && union.items().stream().anyMatch(AvroFields::isNull);
            Spec.Field one = new Spec.Field(name, type(type, depth), nullable, word(field, "doc"));
            all.add(one);
            if (depth == 0 && isFixedUuid(type)) {
                uuids.add(one);
            }
            Value fallback = field.get("default");
            resolves |= field.containsKey("aliases")
                    || (fallback != null && !fallback.span().text().equals("null"));
        }
        return all;
    }

    private boolean isFixedUuid(Value type) {
        if (type instanceof Value.Items union) {
            return union.items().stream().anyMatch(this::isFixedUuid);
        }
        return uuidTypes.contains(shortName(type instanceof Value.Text name ? name.text() : word(keys(type), "name")));
    }

    private static boolean isNull(Value type) {
        return type instanceof Value.Text text && text.text().equals("null");
    }

    private Type type(Value schema, int depth) {
        if (depth > DEEPEST) {
            throw new Mistake(schema.span(), "the type is nested deeper than the limit of " + DEEPEST);
        }
        if (schema instanceof Value.Items union) {
            List<Value> others =
                    union.items().stream().filter(branch -> !isNull(branch)).toList();
            if (others.size() != 1) {
                throw new Mistake(
                        schema.span(),
                        "a field has one type, so a union can only add null to it",
                        "list the input's fields in the spec, and leave this one out");
            }
            return type(others.get(0), depth);
        }
        if (schema instanceof Value.Text name) {
            return simple(name);
        }
        Map<String, Value> keys = keys(schema);
        Type type = complex(keys, schema, depth);
        named.put(shortName(word(keys, "name")), type);
        resolves |= word(keys, "type").equals("enum") && keys.containsKey("default");
        if (word(keys, "type").equals("fixed") && word(keys, "logicalType").equals("uuid")) {
            uuidTypes.add(shortName(word(keys, "name")));
        }
        return type;
    }

    private Type complex(Map<String, Value> keys, Value schema, int depth) {
        String logical = word(keys, "logicalType");
        if (logical.equals("decimal")) {
            String scale = word(keys, "scale");
            return TypeReader.declared(new Value.Text(
                            "decimal(" + word(keys, "precision") + "," + (scale.isEmpty() ? "0" : scale) + ")",
                            schema.span()))
                    .type();
        } else if (logical.equals("date") || logical.contains("timestamp-")) {
            return logical.equals("date") ? Type.Simple.DATE : Type.Simple.TIMESTAMP;
        }
        return switch (word(keys, "type")) {
            case "record" ->
                new Type.RowOf(fields(keys, schema.span(), depth + 1).stream()
                        .map(field -> new Type.Member(field.name().text(), requireNonNull(field.type())))
                        .toList());
            case "array" -> new Type.ArrayOf(type(required(keys, "items", schema), depth + 1));
            case "map" -> new Type.MapOf(Type.Simple.STRING, type(required(keys, "values", schema), depth + 1));
            case "enum" -> Type.Simple.STRING;
            case "fixed" -> Type.Simple.BYTES;
            default -> type(required(keys, "type", schema), depth + 1);
        };
    }

    private Type simple(Value.Text name) {
        if (name.text().matches("boolean|int|long|float|double|bytes|string")) {
            return Type.Simple.valueOf(name.text().toUpperCase(Locale.ROOT));
        }
        Type type = name.text().isEmpty() ? null : named.get(shortName(name.text()));
        if (type == null) {
            throw new Mistake(
                    name.span(),
                    "no type '" + name.text() + "' is complete before this place",
                    "a record cannot hold itself, nor a type from another file");
        }
        return type;
    }

    private static String shortName(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    private static Map<String, Value> keys(Value object) {
        return Scalars.entries(object, "this part of an Avro schema").stream()
                .collect(Collectors.toMap(entry -> entry.key().text(), Value.Entry::value));
    }

    private static String word(Map<String, Value> keys, String key) {
        return keys.get(key) instanceof Value.Text text ? text.text() : "";
    }

    private static Value required(Map<String, Value> keys, String key, Value owner) {
        Value value = keys.get(key);
        if (value == null) {
            throw new Mistake(owner.span(), "this part of the Avro schema needs the key '" + key + "'");
        }
        return value;
    }
}
