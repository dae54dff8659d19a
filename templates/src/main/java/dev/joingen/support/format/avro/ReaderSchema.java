package dev.joingen.support.format.avro;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Applies the aliases and defaults of an input's {@code avro} schema to a datum that was written with another version of it. For one
 * thread.
 */
final class ReaderSchema {
    private final @Nullable Schema root;
    private final IdentityHashMap<Schema.Field, Optional<Object>> defaults = new IdentityHashMap<>();

    /** Without a schema's text, it changes nothing. */
    ReaderSchema(@Nullable String text) {
        root = text == null ? null : AvroSchemas.parser().parse(text);
    }

    @Nullable
    Object resolve(@Nullable Object datum) {
        return root == null ? datum : resolve(datum, root);
    }

    /** The top record's field of this name, if there is a schema and it has one. */
    Schema.@Nullable Field field(String name) {
        Schema record = root == null ? null : withoutNull(root);
        return record == null || record.getType() != Schema.Type.RECORD ? null : record.getField(name);
    }

    /** The build lets a union only add null. */
    private static Schema withoutNull(Schema schema) {
        return !schema.isUnion()
                ? schema
                : schema.getTypes()
                        .get(
                                schema.getTypes().get(0).isNullable()
                                        ? schema.getTypes().size() - 1
                                        : 0);
    }

    /** Which of the written names is the field's: its own, an alias, or none. */
    static @Nullable String writtenName(Schema.Field field, Set<?> written) {
        return written.contains(field.name())
                ? field.name()
                : field.aliases().stream().filter(written::contains).findFirst().orElse(null);
    }

    @Nullable
    Object defaultOf(Schema.Field field) {
        return defaults.computeIfAbsent(field, ReaderSchema::readDefault).orElse(null);
    }

    @Nullable
    Object resolve(@Nullable Object datum, Schema schema) {
        return switch (schema.getType()) {
            case UNION -> resolve(datum, withoutNull(schema));
            case RECORD -> datum instanceof Map<?, ?> record ? record(record, schema) : datum;
            case ARRAY ->
                datum instanceof List<?> elements
                        ? elements.stream()
                                .map(element -> resolve(element, schema.getElementType()))
                                .toList()
                        : datum;
            case MAP -> datum instanceof Map<?, ?> entries ? map(entries, schema) : datum;
            case ENUM ->
                datum instanceof String symbol && !schema.hasEnumSymbol(symbol) && schema.getEnumDefault() != null
                        ? schema.getEnumDefault()
                        : datum;
            default -> datum;
        };
    }

    private Object record(Map<?, ?> written, Schema schema) {
        Map<Object, @Nullable Object> record = new LinkedHashMap<>(written);
        for (Schema.Field field : schema.getFields()) {
            String name = writtenName(field, written.keySet());
            if (name != null) {
                record.put(field.name(), resolve(written.get(name), field.schema()));
            } else if (field.hasDefaultValue()) {
                record.put(field.name(), defaultOf(field));
            }
        }
        return record;
    }

    private Object map(Map<?, ?> written, Schema schema) {
        Map<Object, @Nullable Object> map = new LinkedHashMap<>(written);
        map.replaceAll((key, value) -> resolve(value, schema.getValueType()));
        return map;
    }

    /** Through its bytes, a default gets the logical types that any other value does. One that does not fit its type counts as NULL. */
    private static Optional<Object> readDefault(Schema.Field field) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            new GenericDatumWriter<>(field.schema())
                    .write(
                            GenericData.get().getDefaultValue(field),
                            EncoderFactory.get().directBinaryEncoder(bytes, null));
        } catch (IOException | AvroRuntimeException e) {
            return Optional.empty();
        }
        return Optional.ofNullable(new AvroReader(field.schema()).whole(bytes.toByteArray(), 0));
    }
}
