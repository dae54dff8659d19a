package dev.joingen.support.table;

import dev.joingen.support.Change;
import dev.joingen.support.JobException;
import dev.joingen.support.flink.Wiring;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.expressions.Expression;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LocalZonedTimestampType;
import org.apache.flink.table.types.logical.TimestampKind;
import org.apache.flink.types.Row;
import org.apache.flink.util.function.SerializableFunction;
import org.jspecify.annotations.Nullable;

/** Turns streams of generated records into tables, and back. The generated code converts each record. */
public final class TableBridge {
    private TableBridge() {}

    /**
     * A table that only appends.
     *
     * @param rowtime the name of a further column, which is the table's time attribute, or null if the rows have no time
     */
    public static <T> Table ofRows(
            StreamTableEnvironment tables,
            DataStream<T> rows,
            DataType type,
            SerializableFunction<T, Row> convert,
            @Nullable String rowtime) {
        Schema.Builder schema = Schema.newBuilder().fromRowDataType(type);
        if (rowtime != null) {
            schema.columnByMetadata(rowtime, DataTypes.TIMESTAMP_LTZ(3), "rowtime")
                    .watermark(rowtime, Expressions.sourceWatermark());
        }
        return tables.fromDataStream(followed(rows.map(convert::apply, rowType(type)), rows), schema.build());
    }

    /** A table that takes rows back, with both halves of each update. */
    public static <T> Table ofChanges(
            StreamTableEnvironment tables,
            DataStream<Change<T>> changes,
            DataType type,
            SerializableFunction<T, Row> convert) {
        SingleOutputStreamOperator<Row> rows = changes.map(
                change -> {
                    Row row = convert.apply(change.row());
                    row.setKind(change.kind());
                    return row;
                },
                rowType(type));
        return tables.fromChangelogStream(
                followed(rows, changes),
                Schema.newBuilder().fromRowDataType(type).build(),
                ChangelogMode.all());
    }

    /**
     * The rows of a table that only appends. Its columns are found by name, and cast to the type's.
     *
     * @param time the input's time field, or null. If it is the table's time attribute, the rows keep the table's watermarks.
     * @param watermarks for any other table, or null if the join needs none
     */
    public static <T> DataStream<T> rows(
            StreamTableEnvironment tables,
            Table table,
            DataType type,
            SerializableFunction<Row, T> convert,
            TypeInformation<T> recordType,
            @Nullable String time,
            @Nullable WatermarkStrategy<T> watermarks) {
        DataStream<Row> rows = tables.toDataStream(cast(table, type), type);
        return watermarked(followed(rows.map(convert::apply, recordType), rows), table, time, watermarks);
    }

    /** The same for a table that changes. */
    public static <T> DataStream<Change<T>> changes(
            StreamTableEnvironment tables,
            Table table,
            DataType type,
            SerializableFunction<Row, T> convert,
            TypeInformation<T> recordType,
            @Nullable String time,
            @Nullable WatermarkStrategy<Change<T>> watermarks) {
        DataStream<Row> rows = tables.toChangelogStream(
                cast(table, type), Schema.newBuilder().fromRowDataType(type).build(), ChangelogMode.all());
        return watermarked(
                followed(
                        rows.map(row -> new Change<>(row.getKind(), convert.apply(row)), Change.typeOf(recordType)),
                        rows),
                table,
                time,
                watermarks);
    }

    private static Table cast(Table table, DataType type) {
        List<String> columns = table.getResolvedSchema().getColumnNames();
        List<Expression> cast = new ArrayList<>();
        for (DataTypes.Field field : DataType.getFields(type)) {
            if (!columns.contains(field.getName())) {
                throw new JobException(
                        "the table has no column " + field.getName() + "; it has " + String.join(", ", columns));
            }
            cast.add(Expressions.col(field.getName())
                    .cast(field.getDataType().nullable())
                    .as(field.getName()));
        }
        return table.select(cast.toArray(Expression[]::new));
    }

    /** The watermarks of a TIMESTAMP without a zone count a wall clock's time, so only those of a TIMESTAMP_LTZ can be kept. */
    private static <T> DataStream<T> watermarked(
            DataStream<T> rows, Table table, @Nullable String time, @Nullable WatermarkStrategy<T> watermarks) {
        boolean hasOwn = time != null
                && table.getResolvedSchema()
                        .getColumn(time)
                        .map(column -> column.getDataType().getLogicalType() instanceof LocalZonedTimestampType instant
                                && instant.getKind() == TimestampKind.ROWTIME)
                        .orElse(false);
        return watermarks == null || hasOwn ? rows : rows.assignTimestampsAndWatermarks(watermarks);
    }

    private static <T> DataStream<T> followed(SingleOutputStreamOperator<T> converted, DataStream<?> upstream) {
        Wiring.followParallelism(converted.name("convert rows"), upstream);
        return converted;
    }

    @SuppressWarnings("unchecked")
    private static TypeInformation<Row> rowType(DataType type) {
        return (TypeInformation<Row>) typeInformation(type);
    }

    /** Flink's own {@code ExternalTypeInfo} is in a module that a project need not compile against. */
    private static TypeInformation<?> typeInformation(DataType type) {
        List<TypeInformation<?>> parts = type.getChildren().stream()
                .<TypeInformation<?>>map(TableBridge::typeInformation)
                .toList();
        return switch (type.getLogicalType().getTypeRoot()) {
            case ROW ->
                Types.ROW_NAMED(
                        DataType.getFieldNames(type).toArray(String[]::new), parts.toArray(TypeInformation<?>[]::new));
            case ARRAY -> Types.OBJECT_ARRAY(parts.get(0));
            case MAP -> Types.MAP(parts.get(0), parts.get(1));
            case DATE -> Types.LOCAL_DATE;
            case TIMESTAMP_WITHOUT_TIME_ZONE -> Types.LOCAL_DATE_TIME;
            case TIME_WITHOUT_TIME_ZONE -> Types.LOCAL_TIME;
            default -> TypeInformation.of(type.getConversionClass());
        };
    }

    /** Converts a value, unless it is NULL. */
    public static <T, R> @Nullable R value(@Nullable T value, Function<T, R> convert) {
        return value == null ? null : convert.apply(value);
    }

    /** The table's form of an array. The class is that of its elements there. */
    public static <T> @Nullable Object toArray(
            @Nullable List<T> list, Function<T, Object> element, Class<?> elementClass) {
        return list == null
                ? null
                : list.stream().map(element).toArray(size -> (Object[]) Array.newInstance(elementClass, size));
    }

    public static <R> @Nullable List<R> toList(@Nullable Object array, Function<Object, R> element) {
        return array == null ? null : Stream.of((Object[]) array).map(element).toList();
    }

    public static <A, B> @Nullable Map<A, B> toMap(
            @Nullable Object map, Function<Object, A> key, Function<Object, B> value) {
        return map((Map<?, ?>) map, key, value);
    }

    public static <K, V, A, B> @Nullable Map<A, B> map(
            @Nullable Map<K, V> map, Function<? super K, A> key, Function<? super V, B> value) {
        if (map == null) {
            return null;
        }
        Map<A, B> converted = new LinkedHashMap<>();
        map.forEach((one, other) -> converted.put(key.apply(one), value.apply(other)));
        return converted;
    }
}
