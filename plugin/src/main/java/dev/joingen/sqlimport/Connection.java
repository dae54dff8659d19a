package dev.joingen.sqlimport;

import dev.joingen.model.Type;
import dev.joingen.model.Words;
import dev.joingen.spec.References;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** A table's options, as a source or a sink. A table with an option that joingen's own lack keeps Flink's connector, and so its meaning. */
final class Connection {
    private static final String OWN_FORMATS =
            "json|csv|avro|parquet|(debezium|canal|maxwell)-json|(debezium-)?avro-confluent";

    private final Table table;
    private final boolean isSink;
    private final Map<String, String> left;
    private final Map<String, Object> keys = new LinkedHashMap<>();

    /** The options of a lookup in it. Flink caches nothing unless it is told to. */
    private final Map<String, Object> cache = new LinkedHashMap<>();

    Connection(Table table, boolean isSink, ZoneId zone) {
        this.table = table;
        this.isSink = isSink;
        this.left = new LinkedHashMap<>(table.options);
        left.keySet()
                .removeIf(key -> key.matches("connector|scan\\.watermark\\.idle-timeout|sink\\.parallelism"
                        + (isSink ? "|scan\\..*|source\\..*|lookup\\..*|properties\\.group\\.id" : "|sink\\..*")));
        boolean isOwn = switch (table.connector()) {
            case "filesystem" -> file();
            case "kafka", "upsert-kafka" -> kafka();
            case "jdbc" -> jdbc();
            case "" -> throw table.place.mistake(table.name + " has no option 'connector'");
            default -> false;
        };
        if (!isOwn || !left.isEmpty()) {
            if (table.connector().matches("filesystem|kafka|upsert-kafka|jdbc")) {
                table.keepsConnectorFor =
                        left.isEmpty() ? "its format or key" : Words.list(List.copyOf(left.keySet()), "and");
            }
            keepConnector(zone);
        }
        if (!table.partitionKeys.isEmpty() && !keys.containsKey("partition_by")) {
            throw table.place.mistake("a spec can have partitions only in a file sink that is not CSV");
        }
    }

    /** The spec's {@code source} or {@code sink}. */
    Object endpoint() {
        return isSink && table.connector().equals("print") ? "print" : keys;
    }

    boolean isConnector() {
        return keys.containsKey("connector");
    }

    boolean hasKeys() {
        return !keys.containsKey("file") && !table.connector().equals("print");
    }

    Map<String, Object> lookup() {
        return keys.containsKey("file") ? Map.of() : Map.of("cache", cache.isEmpty() ? Map.of("rows", "0") : cache);
    }

    private void keepConnector(ZoneId zone) {
        if (table.hasLocalTimes && table.hasInstants && !table.connector().matches("print|blackhole")) {
            throw table.place.mistake("in a spec, a connector's timestamps are all TIMESTAMP or all TIMESTAMP_LTZ, and "
                    + table.name + " has both");
        }
        keys.clear();
        cache.clear();
        keys.put("connector", table.connector());
        Map<String, String> options = new LinkedHashMap<>(table.options);
        options.remove("connector");
        if (!options.isEmpty()) {
            keys.put("options", options);
        }
        if (table.hasLocalTimes) {
            keys.put("zone", zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId());
        }
    }

    private boolean move(String option, String key) {
        return move(option, key, keys, text -> text);
    }

    private boolean move(String option, String key, Map<String, Object> target, Function<String, Object> value) {
        String text = left.remove(option);
        if (text != null) {
            target.put(key, value.apply(text));
        }
        return text != null;
    }

    private Object duration(String text) {
        return References.areIn(text) ? text : Words.length(Script.duration(text, table.place));
    }

    private static Object list(String text) {
        return text.contains(";") ? List.of(text.split(";", -1)) : text;
    }

    private boolean file() {
        boolean named = move("path", "file") && format("");
        move("source.monitor-interval", "watch", keys, this::duration);
        if ("csv".equals(keys.get("format"))) {
            keys.put("header", "false");
            move("csv.null-literal", "nulls", keys, List::of);
        } else if (isSink && !table.partitionKeys.isEmpty()) {
            keys.put("partition_by", table.partitionKeys);
        }
        return named;
    }

    private boolean format(String prefix) {
        String format = Objects.requireNonNullElse(left.remove(prefix + "format"), "");
        keys.put("format", format);
        move(prefix + "csv.field-delimiter", "delimiter");
        move(prefix + format + ".url", "registry");
        boolean iso = "ISO-8601".equals(left.remove(prefix + format + ".timestamp-format.standard"));
        left.entrySet()
                .removeIf(option -> option.getKey().matches(".*\\.(ignore-parse-errors|fail-on-missing-field)")
                        && option.getValue().equals("false"));
        left.remove(prefix + "debezium-json.schema-include");
        if (isSink && format.matches("json|csv") && (table.hasLocalTimes || (table.hasInstants && !iso))) {
            boolean fine = table.fields.stream()
                    .anyMatch(field -> field.type() != null && field.type().isFineTimestamp());
            keys.put(
                    "timestamps",
                    "yyyy-MM-dd" + (iso ? "'T'" : " ") + "HH:mm:ss.SSS" + (fine ? "SSSSSS" : "")
                            + (table.hasLocalTimes ? "" : "XXX"));
        }
        return format.matches(OWN_FORMATS) && !(isSink && format.matches("(debezium|canal|maxwell).*"));
    }

    private boolean kafka() {
        boolean upserts = table.connector().equals("upsert-kafka");
        boolean named = move("topic", "kafka", keys, Connection::list)
                && move("properties.bootstrap.servers", "servers")
                && format(left.containsKey("format") ? "" : "value.");
        move("properties.group.id", "group");
        move("sink.transactional-id-prefix", "transactional_id");
        move(
                "sink.delivery-guarantee",
                "delivery",
                keys,
                guarantee -> guarantee.equals("none") ? "at-least-once" : guarantee);
        if (!isSink) {
            position("scan.startup", "start", upserts ? "earliest-offset" : "group-offsets");
            position("scan.bounded", "stop", "unbounded");
        }
        Map<String, Object> properties = new LinkedHashMap<>();
        List.copyOf(left.keySet()).stream()
                .filter(option -> option.startsWith("properties."))
                .forEach(option -> move(option, option.substring("properties.".length()), properties, text -> text));
        if (!properties.isEmpty()) {
            keys.put("properties", properties);
        }
        left.remove("value.fields-include", "ALL");
        return named && messageKey();
    }

    private void position(String prefix, String key, String usual) {
        String mode = left.getOrDefault(prefix + ".mode", usual);
        if (mode.equals("timestamp")
                && left.getOrDefault(prefix + ".timestamp-millis", "").matches("\\d{1,15}")) {
            move(
                    prefix + ".timestamp-millis",
                    key,
                    keys,
                    millis -> Instant.ofEpochMilli(Long.parseLong(millis)).toString());
        } else if (mode.matches("(earliest|latest)-offset")) {
            keys.put(key, mode.replace("-offset", ""));
        } else if (!mode.equals(usual)) {
            return;
        }
        left.remove(prefix + ".mode");
    }

    /** A raw key is text only if its column is. */
    private boolean messageKey() {
        String format = left.remove("key.format");
        String named = left.remove("key.fields");
        List<String> fields = named == null ? table.primaryKey : List.of(named.split(";", -1));
        if (format == null || fields.isEmpty()) {
            return true;
        }
        keys.put(
                "key",
                new TreeMap<>(Map.of("format", format.replace("raw", "text"), "fields", fields)).descendingMap());
        return format.equals("json")
                || (format.equals("raw")
                        && table.field(fields.get(0))
                                .filter(field -> field.type() == Type.Simple.STRING)
                                .isPresent());
    }

    private boolean jdbc() {
        boolean named = move("url", "jdbc") && move("table-name", "table");
        move("username", "user");
        move("password", "password");
        left.keySet().removeAll(Set.of("driver", "lookup.cache", "lookup.max-retries"));
        Stream.of("lookup.cache.max-rows", "lookup.partial-cache.max-rows")
                .forEach(option -> move(option, "rows", cache, text -> text));
        Stream.of("lookup.cache.ttl", "lookup.partial-cache.expire-after-write")
                .forEach(option -> move(option, "ttl", cache, this::duration));
        Map<String, Object> batch = new LinkedHashMap<>();
        move("sink.buffer-flush.max-rows", "rows", batch, text -> text);
        move("sink.buffer-flush.interval", "every", batch, this::duration);
        if (!batch.isEmpty()) {
            keys.put("batch", batch);
        }
        return named;
    }
}
