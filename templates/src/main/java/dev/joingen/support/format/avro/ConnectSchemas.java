package dev.joingen.support.format.avro;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.avro.Schema;

/** What an Avro schema says of the Kafka Connect schema that it was converted from: the names of its types, such as {@code io.debezium.time.Date}. */
final class ConnectSchemas {
    private ConnectSchemas() {}

    /** In the form of Connect's JSON. */
    static Map<String, Object> of(Schema schema) {
        return of(schema, Set.of());
    }

    /** A record that holds itself is not followed. */
    private static Map<String, Object> of(Schema written, Set<String> enclosing) {
        Schema schema = written.isUnion()
                ? written.getTypes().stream()
                        .filter(branch -> !branch.isNullable())
                        .findFirst()
                        .orElse(written)
                : written;
        Map<String, Object> connect = new HashMap<>();
        String name = schema.getProp("connect.name");
        if (name != null) {
            connect.put("name", name);
        }
        if (schema.getType() == Schema.Type.ARRAY) {
            connect.put("items", of(schema.getElementType(), enclosing));
        } else if (schema.getType() == Schema.Type.RECORD && !enclosing.contains(schema.getFullName())) {
            Set<String> within = new HashSet<>(enclosing);
            within.add(schema.getFullName());
            connect.put(
                    "fields",
                    schema.getFields().stream()
                            .map(field -> {
                                Map<String, Object> part = of(field.schema(), within);
                                part.put("field", field.name());
                                return part;
                            })
                            .toList());
        }
        return connect;
    }
}
