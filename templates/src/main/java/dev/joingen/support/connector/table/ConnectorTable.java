package dev.joingen.support.connector.table;

import dev.joingen.support.JobException;
import dev.joingen.support.Printable;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Structure;
import dev.joingen.support.job.Job;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.types.DataType;
import org.jspecify.annotations.Nullable;

/** The options that connector sources and sinks share. It has no {@code toString}, since its options hold secrets. */
public abstract class ConnectorTable<S extends ConnectorTable<S>> {
    private final String connector;
    private final Map<String, String> options = new LinkedHashMap<>();
    private @Nullable ZoneId zone;

    ConnectorTable(String connector) {
        this.connector = connector;
    }

    abstract S self();

    /** One option of the table, as in SQL's {@code WITH}. */
    public final S options(String key, String value) {
        options.put(key, value);
        return self();
    }

    /** Makes timestamps {@code TIMESTAMP(3)} in this zone. Without it they are {@code TIMESTAMP_LTZ(3)}. */
    public final S zone(String id) {
        zone = Conventions.zone(id, shown());
        return self();
    }

    final String shown() {
        return "the connector " + Printable.line(connector);
    }

    /** Where and how it writes, as far as the options that connectors have in common tell. */
    final String place() {
        return Stream.of("topic", "path", "table-name", "index", "collection", "format", "key.format", "value.format")
                .map(option -> options.getOrDefault(option, ""))
                .collect(Collectors.joining("\n", connector + "\n", ""));
    }

    final boolean isFlinksKafka() {
        return connector.equals("kafka");
    }

    final boolean sets(String option) {
        return options.containsKey(option);
    }

    final TableValues values() {
        return new TableValues(zone);
    }

    /** One for each table, so that no other's settings reach it. */
    final StreamTableEnvironment tables(Job job) {
        StreamTableEnvironment tables = StreamTableEnvironment.create(job.environment());
        tables.getConfig().setLocalTimeZone(values().conventions().zone());
        return tables;
    }

    /** Only a primary key is NOT NULL, so that the job and not the planner judges a missing value. */
    final Schema.Builder schema(RowShape<?> shape, boolean keyed) {
        List<String> key = keyed ? shape.primaryKey().sources() : List.of();
        Schema.Builder schema = Schema.newBuilder();
        for (Structure.Member column : shape.structure().members()) {
            DataType type = values().type(column.structure());
            schema.column(column.name(), key.contains(column.name()) ? type.notNull() : type);
        }
        return key.isEmpty() ? schema : schema.primaryKey(key);
    }

    final TableDescriptor.Builder descriptor(Schema.Builder schema) {
        TableDescriptor.Builder table = TableDescriptor.forConnector(connector).schema(schema.build());
        options.forEach(table::option);
        return table;
    }

    /** Flink's message would list the options, and it knows only some of the secret ones. */
    final <R> R wired(Job job, String owner, Supplier<R> wiring) {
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
