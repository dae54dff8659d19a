package dev.joingen.sqlimport;

import static java.util.Objects.requireNonNull;

import dev.joingen.model.JavaNames;
import dev.joingen.model.Words;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Writes the input for one use of a table. */
record InputWriter(Script script, Leaf leaf, Table table) {
    /** Flink keeps a key's first row for as long as its state, and a spec's dedupe needs a duration. */
    private static final String CENTURY = "36500d";

    /** With {@code shared}, other inputs have the same table, and refer to its fields and its source. */
    Map<String, Object> keys(boolean shared) {
        Connection connection = new Connection(table, false, script.zone());
        BlockWriter terms = new BlockWriter(new Block(leaf), own -> table.name, "");
        String anchor = JavaNames.constant(table.name).toLowerCase(Locale.ROOT);
        Object fields = fields(connection, terms);
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("fields", shared ? new Yaml.Anchored(anchor + "_fields", fields) : fields);
        BlockWriter.put(keys, "time", leaf.usesArrival ? "processing" : leaf.usesEventTime ? time() : null);
        BlockWriter.put(keys, "primary_key", leaf.primaryKey.isEmpty() ? null : leaf.primaryKey);
        BlockWriter.put(keys, "filter", terms.all(leaf.filter));
        if (!leaf.dedupeBy.isEmpty()) {
            keys.put(
                    "dedupe",
                    new TreeMap<>(
                            Map.of("by", leaf.dedupeBy, "within", script.ttl().replace("forever", CENTURY))));
        }
        keys.put(
                "source",
                shared ? new Yaml.Anchored(anchor + "_source", connection.endpoint()) : connection.endpoint());
        return keys;
    }

    private Object time() {
        Map<String, Object> time = new LinkedHashMap<>(Map.of("field", requireNonNull(table.time)));
        BlockWriter.put(time, "delay", table.delay.isZero() ? null : Words.length(table.delay));
        Duration idle = Script.duration(
                table.options.getOrDefault(
                        "scan.watermark.idle-timeout", script.config.getOrDefault(Table.IDLE_TIMEOUT, "0")),
                table.place);
        BlockWriter.put(time, "idle", idle.isZero() ? null : Words.length(idle));
        return time;
    }

    private Object fields(Connection connection, BlockWriter terms) {
        TermReader own = new TermReader(
                script,
                table.fields.stream()
                        .map(field -> new Column(table.name, field.name(), new Term.Ref(leaf, field.name())))
                        .toList(),
                null);
        Map<String, Object> fields = new LinkedHashMap<>();
        for (Table.Field field :
                table.fields.stream().filter(one -> !one.isArrival()).toList()) {
            Object value = field.expression() != null
                    ? Map.of("expr", terms.expression(own.of(field.expression())))
                    : declared(field, connection);
            fields.put(field.name(), new Yaml.Placed(value, field.place()));
        }
        return fields;
    }

    private static Object declared(Table.Field field, Connection connection) {
        String type = SqlTypes.declared(requireNonNull(field.type())) + (field.required() ? " not null" : "");
        if (field.metadata() == null) {
            return type;
        }
        String metadata = field.metadata().replaceFirst("^(value\\.)?source\\.(timestamp|table)$", "$2");
        if (connection.isConnector() || !metadata.matches("timestamp|topic|partition|offset|table")) {
            throw field.place().mistake("a spec has no such metadata for this source");
        }
        return new TreeMap<>(Map.of("type", type, "metadata", metadata)).descendingMap();
    }
}
