package dev.joingen.support.connector.table;

import dev.joingen.support.Change;
import dev.joingen.support.DataException;
import dev.joingen.support.Printable;
import dev.joingen.support.connector.ReportColumns;
import dev.joingen.support.connector.Upserts;
import dev.joingen.support.connector.WrittenRowCounter;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Structure;
import dev.joingen.support.job.Destination;
import dev.joingen.support.job.Job;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.bridge.java.StreamStatementSet;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.runtime.typeutils.ExternalTypeInfo;
import org.apache.flink.types.Row;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/** A {@code connector} sink. */
public final class ConnectorOutput extends ConnectorTable<ConnectorOutput> implements Destination {
    public ConnectorOutput(String connector) {
        super(connector);
    }

    @Override
    ConnectorOutput self() {
        return this;
    }

    @Override
    public <T> void write(Job job, String role, DataStream<T> rows, SerializableSupplier<RowShape<T>> shape) {
        sink(job, role, Change.inserts(WrittenRowCounter.counted(role, rows)), shape, ChangelogMode.insertOnly());
    }

    /** Of an upsert stream the planner would keep a copy. Told that any kind of change can come, it passes each on. */
    public <T> void upsert(Job job, String role, Upserts<T> result) {
        sink(
                job,
                role,
                result.byKey(job, new Upserts.Target(role, place(), false)),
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
        DataStream<Row> rows = changes.map(
                        new Encode<>(values(), shapes), ExternalTypeInfo.<Row>of(values().type(shape.structure())))
                .name("encode " + role)
                .uid(role + ".encode");
        wired(job, role, () -> {
            StreamTableEnvironment tables = tables(job);
            tables.getConfig().set("table.exec.sink.upsert-materialize", "NONE");
            tables.createTemporaryTable(
                    quoted(role), descriptor(schema(shape, true)).build());
            StreamStatementSet insert = tables.createStatementSet();
            insert.addInsert(
                            quoted(role),
                            tables.fromChangelogStream(rows, Schema.newBuilder().build(), mode))
                    .attachAsDataStream();
            return insert;
        });
    }

    private static final class Encode<T> extends RichMapFunction<Change<T>, Row> {
        private static final long serialVersionUID = 1L;

        private final TableValues values;
        private final SerializableSupplier<RowShape<T>> shapes;
        private transient RowShape<T> shape;
        private transient Structure.RowOf columns;
        private transient List<String> key;

        Encode(TableValues values, SerializableSupplier<RowShape<T>> shapes) {
            this.values = values;
            this.shapes = shapes;
        }

        @Override
        public void open(OpenContext context) {
            shape = shapes.get();
            columns = shape.structure();
            key = shape.primaryKey().names();
        }

        @Override
        public Row map(Change<T> change) {
            Map<String, @Nullable Object> plain = shape.plain(change.row(), Conventions.TYPED);
            // The planner's own check would restart the job for ever.
            if (key.stream().map(plain::get).anyMatch(Objects::isNull)) {
                throw new DataException("the output's primary key has a NULL in it; row: "
                        + Printable.line(String.valueOf(change.row())));
            }
            Row row = values.row(plain, columns);
            row.setKind(change.kind());
            return row;
        }
    }
}
