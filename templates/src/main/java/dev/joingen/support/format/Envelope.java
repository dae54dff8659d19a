package dev.joingen.support.format;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value as Kafka Connect writes JSON: alone, or as the {@code payload} beside its {@code schema}. */
public record Envelope(@Nullable Map<?, ?> schema, @Nullable Object payload) {
    public static Envelope of(@Nullable Object plain) {
        if (plain instanceof Map<?, ?> object
                && object.containsKey("payload")
                && object.containsKey("schema")
                && object.size() == 2) {
            return new Envelope(
                    object.get("schema") instanceof Map<?, ?> schema ? schema : null, object.get("payload"));
        }
        return new Envelope(null, plain);
    }

    public boolean has(String path) {
        return payload instanceof Map<?, ?> object && KeyPath.isIn(object, path);
    }

    /** The value at a key or a dotted path of a struct, with its part of the schema. */
    public Envelope at(String path) {
        Object value = payload instanceof Map<?, ?> object ? KeyPath.find(object, path) : null;
        Map<?, ?> part = field(schema, path);
        int dot = path.indexOf('.');
        return new Envelope(
                part != null || schema == null || dot < 0
                        ? part
                        : at(path.substring(0, dot)).at(path.substring(dot + 1)).schema(),
                value);
    }

    private static @Nullable Map<?, ?> field(@Nullable Map<?, ?> struct, String name) {
        if (struct != null && struct.get("fields") instanceof List<?> fields) {
            for (Object field : fields) {
                if (field instanceof Map<?, ?> schema && name.equals(schema.get("field"))) {
                    return schema;
                }
            }
        }
        return null;
    }
}
