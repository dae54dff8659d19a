package dev.joingen.support.connector.table;

import dev.joingen.support.Change;
import dev.joingen.support.DataException;
import dev.joingen.support.JobException;
import dev.joingen.support.Printable;
import dev.joingen.support.connector.ReportColumns;
import dev.joingen.support.connector.Upserts;
import dev.joingen.support.connector.WrittenRowCounter;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.job.Destination;
import dev.joingen.support.job.Job;
import dev.joingen.support.table.TableValues;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamStatementSet;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.runtime.typeutils.ExternalTypeInfo;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.Row;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/** A {@code connector} or {@code catalog} sink. */
public final class ConnectorOutput extends ConnectorTable<ConnectorOutput> implements Destination {
    /** Without it, Iceberg replaces a row only if it is first told of the old one. */
    private static final String ICEBERG_UPSERTS = "upsert-enabled";

    private boolean creates;

    /** The name is the connector's, or the table's in its {@link #catalog}. */
    public ConnectorOutput(String name) {
        super(name);
    }

    @Override
    ConnectorOutput self() {
        return this;
    }

    /** Creates a catalog's table from the output's columns, if it is missing. */
    public ConnectorOutput create(boolean ifMissing) {
        creates = ifMissing;
        return this;
    }

    @Override
    public <T> void write(Job job, String role, DataStream<T> rows, SerializableSupplier<RowShape<T>> shape) {
        sink(job, role, Change.inserts(WrittenRowCounter.counted(role, rows)), shape, ChangelogMode.insertOnly());
    }

    /** Passes each change on as it is, for a connector that takes rows back without a key. */
    public <T> void writeChanges(
            Job job, String role, DataStream<Change<T>> changes, SerializableSupplier<RowShape<T>> shape) {
        sink(job, role, WrittenRowCounter.counted(role, changes), shape, ChangelogMode.all());
    }

    /** Of an upsert stream the planner would keep a copy. Told that any kind of change can come, it passes each on. */
    public <T> void upsert(Job job, String role, Upserts<T> result) {
        if (isIceberg() && !sets(ICEBERG_UPSERTS)) {
            options(ICEBERG_UPSERTS, "true");
        }
        sink(
                job,
                role,
                result.byKey(job, new Upserts.Target(role, job.secrets().hiddenIn(place()), false)),
                result.shape(),
                result.deletes() ? ChangelogMode.all() : ChangelogMode.insertOnly());
    }

    @Override
    public void report(Job job, String role, DataStream<String> reports) {
        write(job, role, reports, () -> ReportColumns.shape(role));
    }

    private <T> void sink(
            Job job,
            String role,
            DataStream<Change<T>> changes,
            SerializableSupplier<RowShape<T>> shapes,
            ChangelogMode mode) {
        RowShape<T> shape = shapes.get();
        StreamTableEnvironment tables = tables(job.environment());
        CatalogEntry entry =
                isInCatalog() ? wired(job, role, () -> inCatalog(job, tables, creates ? shape : null)) : null;
        TableValues values = entry == null ? values() : entry.valuesOf(shape.structure(), values(), true);
        if (entry != null
                && !Set.copyOf(entry.primaryKey())
                        .equals(Set.copyOf(shape.primaryKey().names()))) {
            throw new JobException("the primary key of " + shown() + " is " + entry.primaryKey() + ", and that of "
                    + role + " is " + shape.primaryKey().names()
                    + ". They must be the same, or rows would replace each other or stay behind.");
        }
        // With every column of a catalog's table, the plan has no projection. So its operators keep their UIDs when the
        // table gets a further one.
        DataType columns = entry == null ? values.rowType(shape.structure()) : entry.writtenColumns();
        DataStream<Row> rows = changes.map(new Encode<>(values, columns, shapes), ExternalTypeInfo.<Row>of(columns))
                .name("encode " + role)
                .uid(role + ".encode");
        wired(job, role, () -> {
            tables.getConfig().set("table.exec.sink.upsert-materialize", "NONE");
            Table written = tables.fromChangelogStream(rows, Schema.newBuilder().build(), mode);
            StreamStatementSet insert = tables.createStatementSet();
            if (entry == null) {
                tables.createTemporaryTable(
                        quoted(role), descriptor(schema(shape, true, false)).build());
                insert.addInsert(quoted(role), written);
            } else {
                tables.createTemporaryView("written", written);
                insert.addInsertSql("INSERT INTO " + entry.sql() + " SELECT * FROM written");
            }
            insert.attachAsDataStream();
            return insert;
        });
    }

    private static final class Encode<T> extends RichMapFunction<Change<T>, Row> {
        private static final long serialVersionUID = 1L;

        private final TableValues values;
        private final DataType columns;
        private final SerializableSupplier<RowShape<T>> shapes;
        private transient RowShape<T> shape;
        private transient List<String> key;

        Encode(TableValues values, DataType columns, SerializableSupplier<RowShape<T>> shapes) {
            this.values = values;
            this.columns = columns;
            this.shapes = shapes;
        }

        @Override
        public void open(OpenContext context) {
            shape = shapes.get();
            key = shape.primaryKey().names();
        }

        /** The planner's own checks would restart the job for ever. */
        @Override
        public Row map(Change<T> change) {
            Map<String, @Nullable Object> plain = shape.plain(change.row(), Conventions.TYPED);
            if (key.stream().map(plain::get).anyMatch(Objects::isNull)) {
                throw new DataException("the output's primary key has a NULL in it; row: "
                        + Printable.line(String.valueOf(change.row())));
            }
            try {
                Row row = values.row(plain, columns);
                row.setKind(change.kind());
                return row;
            } catch (BadValue e) {
                throw e.failure("cannot write to the table", change.row());
            }
        }
    }
}
