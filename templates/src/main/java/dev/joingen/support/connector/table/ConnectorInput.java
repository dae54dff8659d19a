package dev.joingen.support.connector.table;

import dev.joingen.support.Change;
import dev.joingen.support.DataException;
import dev.joingen.support.flink.Uids;
import dev.joingen.support.flink.Wiring;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.Notices;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Structure;
import dev.joingen.support.input.ChangelogInput;
import dev.joingen.support.input.Input;
import dev.joingen.support.input.RowChecks;
import dev.joingen.support.input.TimeSettings;
import dev.joingen.support.job.Job;
import dev.joingen.support.job.SourceRecord;
import dev.joingen.support.lookup.LookupTable;
import dev.joingen.support.operator.JoinSide;
import dev.joingen.support.time.NewestTime;
import dev.joingen.support.time.Watermarks;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.function.SerializableFunction;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/** A {@code connector} source. */
public final class ConnectorInput extends ConnectorTable<ConnectorInput> {
    private static final String TIME = "joingen_time";
    private static final String KAFKA_DISCOVERY = "scan.topic-partition-discovery.interval";

    private boolean changelog;

    public ConnectorInput(String connector) {
        super(connector);
    }

    @Override
    ConnectorInput self() {
        return this;
    }

    /** Whether the connector gives updates and deletions. It is then told the input's primary key. */
    public ConnectorInput changelog(boolean changes) {
        changelog = changes;
        return this;
    }

    /** The input's rows, with their watermarks. */
    public <T> DataStream<T> read(Job job, Input<T> input, SerializableSupplier<RowShape<T>> shape) {
        return stream(job, input, shape, input, Change::row);
    }

    /** The changes to the input's rows, with their watermarks. */
    public <T> DataStream<Change<T>> changes(Job job, Input<T> input, SerializableSupplier<RowShape<T>> shape) {
        return stream(job, input, shape, new ChangelogInput<>(input), change -> change);
    }

    /** The connector's own lookup function, as a table. */
    public <T> LookupTable<T> lookup(Job job, JoinSide<T, ?, ?> side, SerializableSupplier<RowShape<T>> shape) {
        return wired(
                job,
                side.name(),
                () -> ConnectorLookup.of(this, side, shape, job.environment().getConfiguration()));
    }

    private <T, E> DataStream<E> stream(
            Job job,
            Input<T> input,
            SerializableSupplier<RowShape<T>> shape,
            Input<E> elements,
            SerializableFunction<Change<T>, E> element) {
        DataStream<Row> rows = wired(job, input.name(), () -> rows(tables(job), input, shape));
        if (!Wiring.ends(rows)) {
            job.period().refuseEnd("the connector of " + input.name());
        }
        Uids.complete(List.of(rows.getTransformation()), input.name() + ".source");
        DataStream<SourceRecord<E>> records = rows.map(
                        new Decode<>(values(), shape, elements, element), SourceRecord.type(elements))
                .name("decode " + input.name())
                .uid(input.name() + ".decode");
        Wiring.followParallelism(records, rows);
        return job.admit(elements, records);
    }

    /** The watermark is the table's own, so that a connector with partitions keeps one for each. */
    private <T> DataStream<Row> rows(
            StreamTableEnvironment tables, Input<T> input, SerializableSupplier<RowShape<T>> shape) {
        Schema.Builder schema = schema(shape.get(), changelog);
        String field = input.timeSettings().field();
        if (field != null) {
            tables.createTemporarySystemFunction(TIME, new RowTime(shape, field, values(), input));
            Duration lag = input.timeSettings().delay().plusMillis(1);
            schema.columnByExpression(
                            TIME,
                            TIME + "("
                                    + quoted(shape.get()
                                            .only(List.of(field))
                                            .sources()
                                            .get(0)) + ")")
                    .watermark(
                            TIME,
                            String.format(
                                    Locale.ROOT,
                                    "%s - INTERVAL '%d %02d:%02d:%02d.%03d' DAY(3) TO SECOND(3)",
                                    TIME,
                                    lag.toDays(),
                                    lag.toHoursPart(),
                                    lag.toMinutesPart(),
                                    lag.toSecondsPart(),
                                    lag.toMillisPart()));
        }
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
        return tables.toChangelogStream(tables.from(quoted(input.name())));
    }

    /** A row's time for the watermark. One that has none is rejected later, and must not fail the planner's operators. */
    public static final class RowTime extends ScalarFunction {
        private static final long serialVersionUID = 1L;

        private final SerializableSupplier<? extends RowShape<?>> shapes;
        private final String field;
        private final TableValues values;
        private final Input<?> input;
        private transient @Nullable NewestTime newest;
        private transient @Nullable RowShape<?> shape;

        RowTime(SerializableSupplier<? extends RowShape<?>> shapes, String field, TableValues values, Input<?> input) {
            this.input = input;
            this.shapes = shapes;
            this.field = field;
            this.values = values;
        }

        public Instant eval(@Nullable Object column) {
            if (shape == null) {
                shape = shapes.get();
            }
            if (newest == null) {
                newest = new NewestTime(input);
            }
            try {
                if (!(shape.value(field, column, values.conventions()) instanceof Instant time)
                        || !RowChecks.isUsable(time)
                        || Watermarks.isTooFarAhead(time, input.timeSettings().maxAhead())) {
                    return RowChecks.FIRST_TIME;
                }
                newest.advanceTo(time.toEpochMilli());
                return time.toEpochMilli() > newest.get() ? RowChecks.FIRST_TIME : time.truncatedTo(ChronoUnit.MILLIS);
            } catch (BadValue e) {
                return RowChecks.FIRST_TIME;
            }
        }

        @Override
        public TypeInference getTypeInference(DataTypeFactory types) {
            return TypeInference.newBuilder()
                    .outputTypeStrategy(TypeStrategies.explicit(DataTypes.TIMESTAMP_LTZ(3)))
                    .build();
        }
    }

    private static final class Decode<T, E> extends RichMapFunction<Row, SourceRecord<E>> {
        private static final long serialVersionUID = 1L;

        private final TableValues values;
        private final SerializableSupplier<RowShape<T>> shapes;
        private final Input<E> input;
        private final SerializableFunction<Change<T>, E> element;
        private transient RowShape<T> shape;
        private transient Structure.RowOf columns;
        private transient Conventions conventions;

        Decode(
                TableValues values,
                SerializableSupplier<RowShape<T>> shapes,
                Input<E> input,
                SerializableFunction<Change<T>, E> element) {
            this.values = values;
            this.shapes = shapes;
            this.input = input;
            this.element = element;
        }

        @Override
        public void open(OpenContext context) {
            shape = shapes.get();
            columns = shape.structure();
            conventions = values.conventions().with(new Notices(input.name()));
        }

        @Override
        public SourceRecord<E> map(Row row) {
            RowKind kind = row.getKind();
            if (kind != RowKind.INSERT && !input.has(Input.Trait.CHANGES)) {
                throw new DataException("the connector of " + input.name()
                        + " updates and deletes rows; give its source changelog: true");
            }
            Map<String, @Nullable Object> plain = TableValues.plainRow(row, columns);
            try {
                boolean byKey = shape.hasPrimaryKey() && (kind == RowKind.DELETE || kind == RowKind.UPDATE_BEFORE);
                T read = byKey ? shape.readPartly(plain, conventions) : shape.read(plain, conventions);
                return SourceRecord.checked(
                        element.apply(new Change<>(kind, read)), input, input::name, () -> Json.write(plain));
            } catch (BadValue e) {
                return new SourceRecord<>(
                        null,
                        new SourceRecord.Rejected(input.name(), String.valueOf(e.getMessage()), Json.write(plain)));
            }
        }
    }
}
