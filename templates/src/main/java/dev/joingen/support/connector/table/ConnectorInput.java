package dev.joingen.support.connector.table;

import static java.util.stream.Collectors.joining;

import dev.joingen.support.Change;
import dev.joingen.support.JobException;
import dev.joingen.support.connector.History;
import dev.joingen.support.connector.Reading;
import dev.joingen.support.flink.Uids;
import dev.joingen.support.flink.Wiring;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Structure;
import dev.joingen.support.input.Input;
import dev.joingen.support.input.TimeSettings;
import dev.joingen.support.job.Job;
import dev.joingen.support.job.SourceRecord;
import dev.joingen.support.lookup.LookupTable;
import dev.joingen.support.operator.JoinSide;
import dev.joingen.support.table.TableValues;
import dev.joingen.support.time.Watermarks;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.catalog.Catalog;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.exceptions.DatabaseNotExistException;
import org.apache.flink.table.catalog.exceptions.TableAlreadyExistException;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.Row;
import org.apache.flink.util.function.SerializableSupplier;

/** A {@code connector} or {@code catalog} source. */
public final class ConnectorInput extends ConnectorTable<ConnectorInput> implements History.Part {
    private static final String KAFKA_DISCOVERY = "scan.topic-partition-discovery.interval";

    private boolean changelog;

    /** The name is the connector's, or the table's in its {@link #catalog}. */
    public ConnectorInput(String name) {
        super(name);
    }

    @Override
    ConnectorInput self() {
        return this;
    }

    /** Whether the connector gives updates and deletions. */
    public ConnectorInput changelog(boolean changes) {
        changelog = changes;
        return this;
    }

    /** The input's rows, with their watermarks. */
    public <T> DataStream<T> read(Job job, Input<T> input, SerializableSupplier<RowShape<T>> shape) {
        return stream(job, Reading.ofRows(input, shape));
    }

    /** The changes to the input's rows, with their watermarks. */
    public <T> DataStream<Change<T>> changes(Job job, Input<T> input, SerializableSupplier<RowShape<T>> shape) {
        return stream(job, Reading.ofChanges(input, shape));
    }

    /** The connector's own lookup function, as a table. */
    public <T> LookupTable<T> lookup(Job job, JoinSide<T, ?, ?> side, SerializableSupplier<RowShape<T>> shape) {
        return wired(job, side.name(), () -> ConnectorLookup.of(job, this, side, shape));
    }

    /** The table as it is now, read as in Flink's batch mode. */
    @Override
    public <T, E> Source<SourceRecord<E>, ?, ?> asHistory(Job job, Reading<T, E> reading) {
        return wired(job, reading.input().name(), () -> {
            StreamExecutionEnvironment apart = new StreamExecutionEnvironment(
                    Configuration.fromMap(job.environment().getConfiguration().toMap()));
            StreamTableEnvironment tables = tables(apart.setRuntimeMode(RuntimeExecutionMode.BATCH));
            CatalogEntry entry =
                    entry(job, tables, reading.shape().get(), reading.input().name());
            DataType columns = DataTypes.of(
                    entry.table().getResolvedSchema().toPhysicalRowDataType().getLogicalType());
            TableValues values = entry.valuesOf(reading.shape().get().structure(), values(), false);
            return BoundedTable.behind(
                            tables.toDataStream(tables.sqlQuery("SELECT * FROM " + entry.sql())),
                            columns,
                            new RowDecoder<>(values, columns, reading))
                    .orElseThrow(
                            () -> new JobException(
                                    shown()
                                            + " cannot be a history: in batch mode it is no bounded source of Flink's current kind, or it has metadata columns"));
        });
    }

    /** A table's rows have none. Its source may also deal the splits to all readers before any of them asks, as Paimon's does. */
    @Override
    public boolean hasOrder() {
        return false;
    }

    /** The table with all of its columns, be they its catalog's or the fields. */
    CatalogEntry entry(Job job, StreamTableEnvironment tables, RowShape<?> shape, String input) {
        if (isInCatalog()) {
            return inCatalog(job, tables, null);
        }
        try {
            Catalog own = tables.getCatalog(tables.getCurrentCatalog()).orElseThrow();
            ObjectIdentifier name = ObjectIdentifier.of(tables.getCurrentCatalog(), tables.getCurrentDatabase(), input);
            CatalogTable table = descriptor(sourceSchema(shape)).build().toCatalogTable();
            own.createTable(name.toObjectPath(), table, false);
            return new CatalogEntry(
                    own,
                    name,
                    new ResolvedCatalogTable(
                            table, tables.from(name.asSerializableString()).getResolvedSchema()),
                    Map.of());
        } catch (TableAlreadyExistException | DatabaseNotExistException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Of a format's records, the job and not the planner judges a missing value. */
    private Schema.Builder sourceSchema(RowShape<?> shape) {
        return schema(shape, changelog || !hasFormat(), !hasFormat());
    }

    private <T, E> DataStream<E> stream(Job job, Reading<T, E> reading) {
        String name = reading.input().name();
        Structure.RowOf columns = reading.shape().get().structure();
        StreamTableEnvironment tables = tables(job.environment());
        CatalogEntry entry = isInCatalog() ? wired(job, name, () -> inCatalog(job, tables, null)) : null;
        TableValues values = entry == null ? values() : entry.valuesOf(columns, values(), false);
        DataStream<Row> rows = wired(
                job,
                name,
                () -> tables.toChangelogStream(
                        entry == null
                                ? declared(tables, reading.input(), reading.shape())
                                : tables.sqlQuery(columns.names().stream()
                                        .map(ConnectorTable::quoted)
                                        .collect(joining(", ", "SELECT ", " FROM " + entry.sql())))));
        if (!Wiring.ends(rows)) {
            job.period().refuseEnd("the connector of " + name);
        }
        Uids.complete(List.of(rows.getTransformation()), name + ".source");
        DataStream<SourceRecord<E>> records = rows.map(
                        new RowDecoder<>(values, values.rowType(columns), reading),
                        SourceRecord.type(reading.elements()))
                .name("decode " + name)
                .uid(name + ".decode");
        Wiring.followParallelism(records, rows);
        return job.admit(reading.elements(), entry == null ? records : withWatermarks(records, reading.elements()));
    }

    /** A catalog's table cannot be given a watermark. The rows of one that ends are in no order of time, so none of them is late. */
    private static <E> DataStream<SourceRecord<E>> withWatermarks(DataStream<SourceRecord<E>> records, Input<E> input) {
        if (input.timeSettings().field() == null) {
            return records;
        }
        return records.assignTimestampsAndWatermarks(
                        Wiring.ends(records)
                                ? Watermarks.heldBack(input, SourceRecord::liveRow)
                                : Watermarks.of(input, SourceRecord::liveRow))
                .name("watermarks of " + input.name())
                .uid(input.name() + ".watermarks");
    }

    private <T> Table declared(StreamTableEnvironment tables, Input<T> input, SerializableSupplier<RowShape<T>> shape) {
        Schema.Builder schema = sourceSchema(shape.get());
        RowTime.addTo(schema, tables, input, shape, values());
        TableDescriptor.Builder table = descriptor(schema);
        if (isFlinksKafka() && !sets(KAFKA_DISCOVERY)) {
            table.option(KAFKA_DISCOVERY, Job.PARTITION_DISCOVERY.toMillis() + " ms");
        }
        Duration idle = input.timeSettings().idle();
        tables.getConfig().set("table.exec.source.idle-timeout", (idle == null ? 0 : idle.toMillis()) + " ms");
        TimeSettings.Alignment drift = input.timeSettings().alignment();
        if (drift != null) {
            table.option("scan.watermark.alignment.group", drift.group())
                    .option(
                            "scan.watermark.alignment.max-drift",
                            drift.maxDrift().toMillis() + " ms");
        }
        tables.createTemporaryTable(quoted(input.name()), table.build());
        return tables.from(quoted(input.name()));
    }
}
