package dev.joingen.support.connector.table;

import dev.joingen.support.JobException;
import dev.joingen.support.Printable;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Structure;
import dev.joingen.support.job.Job;
import dev.joingen.support.job.Secrets;
import dev.joingen.support.table.TableValues;
import java.time.ZoneId;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.jspecify.annotations.Nullable;

/** The options that connector and catalog sources and sinks share. It has no {@code toString}, since its options hold secrets. */
public abstract class ConnectorTable<S extends ConnectorTable<S>> {
    /** The connector, or the table's name in its catalog. */
    private final String name;

    private final Map<String, String> catalog = new LinkedHashMap<>();
    private final Map<String, String> options = new LinkedHashMap<>();
    private final Map<String, DataType> types = new HashMap<>();
    private final Map<String, String> metadata = new HashMap<>();
    private String[] partitionKeys = {};
    private @Nullable ZoneId zone;

    ConnectorTable(String name) {
        this.name = name;
    }

    abstract S self();

    /** One option of the catalog that has the table, as in {@code CREATE CATALOG}. */
    public final S catalog(String key, String value) {
        catalog.put(key, value);
        return self();
    }

    /** One option of the table, as in SQL's {@code WITH}. */
    public final S options(String key, String value) {
        options.put(key, value);
        return self();
    }

    /** A column's type in SQL, where that is not the usual one for its field. */
    public final S types(String column, String type) {
        try {
            types.put(
                    column,
                    DataTypes.of(LogicalTypeParser.parse(type, getClass().getClassLoader())));
        } catch (ValidationException e) {
            throw new JobException(Printable.quoted(type) + " is no type of Flink SQL, in the types of " + shown());
        }
        return self();
    }

    /** Makes a column the connector's metadata of this key. */
    public final S metadata(String column, String key) {
        metadata.put(column, key);
        return self();
    }

    /** As in SQL's {@code PARTITIONED BY}. */
    public final S partitionBy(String... columns) {
        partitionKeys = columns.clone();
        return self();
    }

    /** Makes timestamps {@code TIMESTAMP(3)} in this zone. Without it they are {@code TIMESTAMP_LTZ(3)}. */
    public final S zone(String id) {
        zone = Conventions.zone(id, shown());
        return self();
    }

    final boolean isInCatalog() {
        return !catalog.isEmpty();
    }

    final String shown() {
        return (isInCatalog() ? "the table " : "the connector ") + Printable.line(name);
    }

    /** Where and how it writes. */
    final String place() {
        return Stream.of(
                        name,
                        new TreeMap<>(catalog),
                        new TreeMap<>(options),
                        new TreeMap<>(metadata),
                        values().conventions().zone())
                .map(Object::toString)
                .collect(Collectors.joining("\n"));
    }

    final boolean isIceberg() {
        return catalog.getOrDefault("type", name).equals("iceberg");
    }

    final boolean isFlinksKafka() {
        return !isInCatalog() && name.equals("kafka");
    }

    final boolean sets(String option) {
        return options.containsKey(option);
    }

    /** A table with a format has no columns but those that it is told. Any other may have its own, with keys and constraints. */
    final boolean hasFormat() {
        return sets("format") || sets("value.format");
    }

    final TableValues values() {
        return new TableValues(zone, Map.copyOf(types));
    }

    /** One for each table, so that no other's settings reach it. */
    final StreamTableEnvironment tables(StreamExecutionEnvironment environment) {
        StreamTableEnvironment tables = StreamTableEnvironment.create(environment);
        tables.getConfig().setLocalTimeZone(values().conventions().zone());
        return tables;
    }

    /** The table as its catalog has it. If it is missing, it is created with the shape's columns, unless that is null. */
    final CatalogEntry inCatalog(Job job, StreamTableEnvironment tables, @Nullable RowShape<?> shape) {
        return CatalogEntry.of(tables, catalog, name, options, shape == null ? null : definition(shape, job.secrets()));
    }

    /** The catalog would store a secret option with the table. */
    private String definition(RowShape<?> shape, Secrets secrets) {
        Map<String, String> stored = new LinkedHashMap<>(options);
        stored.values().removeIf(value -> !secrets.hiddenIn(value).equals(value));
        Stream<String> columns = DataType.getFields(values().rowType(shape.structure())).stream()
                .map(column -> quoted(column.getName()) + " "
                        + column.getDataType().getLogicalType().asSerializableString());
        Stream<String> key = shape.hasPrimaryKey()
                ? Stream.of("PRIMARY KEY " + list(shape.primaryKey().names()) + " NOT ENFORCED")
                : Stream.empty();
        return Stream.concat(columns, key).collect(Collectors.joining(", ", "(", ")"))
                + (partitionKeys.length == 0 ? "" : " PARTITIONED BY " + list(List.of(partitionKeys)))
                + CatalogEntry.listed(stored, " WITH (", ")");
    }

    private static String list(List<String> columns) {
        return columns.stream().map(ConnectorTable::quoted).collect(Collectors.joining(", ", "(", ")"));
    }

    /** With {@code constrained}, a field that is {@code not null} is so in the table too. A primary key always is. */
    final Schema.Builder schema(RowShape<?> shape, boolean keyed, boolean constrained) {
        List<String> key = keyed ? shape.primaryKey().sources() : List.of();
        Stream.of(types.keySet(), metadata.keySet(), List.of(partitionKeys))
                .flatMap(Collection::stream)
                .filter(column -> !shape.sources().contains(column))
                .forEach(column -> {
                    throw new JobException(shown() + " has no column " + Printable.quoted(column));
                });
        Schema.Builder schema = Schema.newBuilder();
        for (Structure.Member column : shape.structure().members()) {
            DataType type = types.getOrDefault(column.name(), values().type(column.structure()));
            if (metadata.containsKey(column.name())) {
                schema.columnByMetadata(column.name(), type, metadata.get(column.name()));
            } else {
                schema.column(
                        column.name(),
                        key.contains(column.name()) || (constrained && column.required()) ? type.notNull() : type);
            }
        }
        return key.isEmpty() ? schema : schema.primaryKey(key);
    }

    final TableDescriptor.Builder descriptor(Schema.Builder schema) {
        TableDescriptor.Builder table =
                TableDescriptor.forConnector(name).schema(schema.build()).partitionedBy(partitionKeys);
        options.forEach(table::option);
        return table;
    }

    /** The metadata keys of columns, by their names. */
    final Map<String, String> metadataKeys() {
        return metadata;
    }

    /** Flink's message would list the options, and it knows only some of the secret ones. */
    final <R> R wired(Job job, String owner, Supplier<R> wiring) {
        job.allowKryo();
        try {
            return wiring.get();
        } catch (JobException e) {
            throw e;
        } catch (RuntimeException e) {
            throw job.secrets().refusal("cannot use " + shown() + " for " + owner, e);
        }
    }

    static String quoted(String name) {
        return "`" + name.replace("`", "``") + "`";
    }
}
