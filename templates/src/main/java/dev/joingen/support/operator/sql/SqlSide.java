package dev.joingen.support.operator.sql;

import dev.joingen.support.operator.Keyed;
import dev.joingen.support.serial.Wire;
import java.io.Serializable;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.types.Row;
import org.apache.flink.util.function.SerializableFunction;
import org.jspecify.annotations.Nullable;

/**
 * One input of a query, as a table: the parts of its key, then the kept fields. Generated code describes it.
 *
 * @param keyColumns the number of columns that {@code key} gives
 * @param toColumns the values of the kept fields, the last of which is never NULL
 */
public record SqlSide<K, S>(
        String table,
        List<DataTypes.Field> columns,
        int keyColumns,
        SerializableFunction<K, Row> key,
        SerializableFunction<S, Row> toColumns,
        SerializableFunction<Row, S> fromColumns) {

    /** The functions alone, for use in operators. */
    Codec<K, S> codec() {
        return new Codec<>(keyColumns, columns.size() - keyColumns, key, toColumns, fromColumns);
    }

    /** A kept row as one value, for those with fields that have no plain SQL type. */
    public static <S> byte[] pack(S row, TypeSerializer<S> serializer) {
        return Wire.bytes(row, serializer);
    }

    public static <S> S unpack(byte[] bytes, TypeSerializer<S> serializer) {
        return Wire.value(bytes, serializer);
    }

    record Codec<K, S>(
            int keyColumns,
            int width,
            SerializableFunction<K, Row> key,
            SerializableFunction<S, Row> toColumns,
            SerializableFunction<Row, S> fromColumns)
            implements Serializable {
        Row row(Keyed<K, S> keyed) {
            K own = keyed.key();
            return Row.join(own == null ? new Row(keyColumns) : key.apply(own), toColumns.apply(keyed.row()));
        }

        /** The kept row whose columns begin at the index, or null if an outer join has padded them. */
        @Nullable
        S kept(IntFunction<@Nullable Object> values, int first) {
            if (values.apply(first + width - 1) == null) {
                return null;
            }
            Row own = new Row(width);
            for (int i = 0; i < width; i++) {
                own.setField(i, values.apply(first + i));
            }
            return fromColumns.apply(own);
        }
    }
}
