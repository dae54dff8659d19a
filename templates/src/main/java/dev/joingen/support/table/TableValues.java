package dev.joingen.support.table;

import dev.joingen.support.Bytes;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Structure;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.conversion.DataStructureConverter;
import org.apache.flink.table.data.conversion.DataStructureConverters;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * Flink SQL's types and values, to and from typed plain ones.
 *
 * @param zone where timestamps without a zone are, or null if they are instants
 * @param declared the types of those columns for which the table has another than the usual one
 */
public record TableValues(@Nullable ZoneId zone, Map<String, DataType> declared) implements Serializable {
    public static final TableValues USUAL = new TableValues(null, Map.of());

    public Conventions conventions() {
        return Conventions.in(zone == null ? ZoneOffset.UTC : zone).asTyped();
    }

    /** Of a table's row. */
    public DataType rowType(Structure.RowOf columns) {
        return DataTypes.ROW(columns.members().stream()
                .map(column ->
                        DataTypes.FIELD(column.name(), declared.getOrDefault(column.name(), type(column.structure()))))
                .toList());
    }

    public DataType type(Structure structure) {
        if (structure instanceof Structure.RowOf row) {
            return DataTypes.ROW(row.members().stream()
                    .map(member -> DataTypes.FIELD(member.name(), type(member.structure())))
                    .toList());
        } else if (structure instanceof Structure.ArrayOf array) {
            return DataTypes.ARRAY(type(array.element()));
        } else if (structure instanceof Structure.MapOf map) {
            return DataTypes.MAP(type(map.key()), type(map.value()));
        } else if (structure instanceof Structure.Decimal decimal) {
            return DataTypes.DECIMAL(decimal.precision(), decimal.scale());
        }
        return switch ((Structure.Simple) structure) {
            case STRING -> DataTypes.STRING();
            case BOOLEAN -> DataTypes.BOOLEAN();
            case SHORT -> DataTypes.SMALLINT();
            case INT -> DataTypes.INT();
            case LONG -> DataTypes.BIGINT();
            case FLOAT -> DataTypes.FLOAT();
            case DOUBLE -> DataTypes.DOUBLE();
            case DATE -> DataTypes.DATE();
            case TIME -> DataTypes.TIME(3);
            case TIMESTAMP -> timestamp(3);
            case TIMESTAMP_MICROS -> timestamp(6);
            case TIMESTAMP_NANOS -> timestamp(9);
            case DATETIME -> DataTypes.TIMESTAMP(3);
            case DATETIME_MICROS -> DataTypes.TIMESTAMP(6);
            case DATETIME_NANOS -> DataTypes.TIMESTAMP(9);
            case BYTES -> DataTypes.BYTES();
        };
    }

    private DataType timestamp(int digits) {
        return zone == null ? DataTypes.TIMESTAMP_LTZ(digits) : DataTypes.TIMESTAMP(digits);
    }

    /** Between the planner's own rows and those of {@link #row}. For one thread. */
    public static DataStructureConverter<Object, Object> converter(DataType row) {
        DataStructureConverter<Object, Object> converter = DataStructureConverters.getConverter(row);
        converter.open(Thread.currentThread().getContextClassLoader());
        return converter;
    }

    /** A row's first fields, by the names that they have in the type. */
    public static Map<String, @Nullable Object> plainRow(Row row, DataType type) {
        return plainRow(row, (RowType) type.getLogicalType());
    }

    private static Map<String, @Nullable Object> plainRow(Row row, RowType type) {
        Map<String, @Nullable Object> plain = new LinkedHashMap<>();
        for (int i = 0; i < type.getFieldCount(); i++) {
            plain.put(type.getFields().get(i).getName(), plain(row.getField(i), type.getTypeAt(i)));
        }
        return plain;
    }

    private static @Nullable Object plain(@Nullable Object value, LogicalType type) {
        if (value instanceof Row row) {
            return plainRow(row, (RowType) type);
        } else if (value != null && type instanceof ArrayType array) {
            return IntStream.range(0, Array.getLength(value))
                    .mapToObj(i -> plain(Array.get(value, i), array.getElementType()))
                    .toList();
        } else if (value instanceof Map<?, ?> entries && type instanceof MapType parts) {
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            entries.forEach((key, part) -> map.put(plain(key, parts.getKeyType()), plain(part, parts.getValueType())));
            return map;
        }
        return value instanceof byte[] bytes ? Bytes.of(bytes) : value;
    }

    /** A value that its column cannot hold gives a {@link BadValue}. */
    public Row row(Map<?, ?> plain, DataType type) {
        List<String> names = DataType.getFieldNames(type);
        List<DataType> types = type.getChildren();
        Row row = new Row(names.size());
        for (int i = 0; i < names.size(); i++) {
            try {
                row.setField(i, external(plain.get(names.get(i)), types.get(i)));
            } catch (BadValue e) {
                throw e.within("." + names.get(i));
            }
        }
        return row;
    }

    private @Nullable Object external(@Nullable Object value, DataType type) {
        LogicalType logical = type.getLogicalType();
        if (value == null) {
            if (!logical.isNullable()) {
                throw new BadValue("it is NULL, and its column is NOT NULL");
            }
            return null;
        } else if (value instanceof Map<?, ?> parts && logical instanceof RowType) {
            return row(parts, type);
        } else if (value instanceof Map<?, ?> entries) {
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            entries.forEach((key, part) -> map.put(
                    external(key, type.getChildren().get(0)),
                    external(part, type.getChildren().get(1))));
            return map;
        } else if (value instanceof List<?> elements) {
            DataType element = type.getChildren().get(0);
            Object array = Array.newInstance(element.getConversionClass(), elements.size());
            for (int i = 0; i < elements.size(); i++) {
                Array.set(array, i, external(elements.get(i), element));
            }
            return array;
        } else if (value instanceof Instant time && logical.is(LogicalTypeRoot.TIMESTAMP_WITHOUT_TIME_ZONE)) {
            return LocalDateTime.ofInstant(time, conventions().zone());
        } else if (value instanceof LocalDateTime time && logical.is(LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE)) {
            return time.atZone(conventions().zone()).toInstant();
        } else if (value instanceof Number number && logical instanceof DecimalType decimal) {
            return fitted(number, decimal);
        } else if (value instanceof Number number && !type.getConversionClass().isInstance(number)) {
            return converted(number, logical);
        }
        return value instanceof Bytes bytes ? bytes.toByteArray() : value;
    }

    /** Flink would make NULL of a number that has too many digits. */
    private static BigDecimal fitted(Number number, DecimalType type) {
        BigDecimal rounded = (number instanceof BigDecimal exact ? exact : new BigDecimal(number.toString()))
                .setScale(type.getScale(), RoundingMode.HALF_UP);
        if (rounded.precision() > type.getPrecision()) {
            throw BadValue.isNot(number, "a " + type.asSummaryString());
        }
        return rounded;
    }

    private static Object converted(Number number, LogicalType type) {
        try {
            return switch (type.getTypeRoot()) {
                case FLOAT -> number.floatValue();
                case DOUBLE -> number.doubleValue();
                case TINYINT -> new BigDecimal(number.toString()).byteValueExact();
                case SMALLINT -> new BigDecimal(number.toString()).shortValueExact();
                case INTEGER -> new BigDecimal(number.toString()).intValueExact();
                case BIGINT -> new BigDecimal(number.toString()).longValueExact();
                default -> throw BadValue.isNot(number, "a " + type.asSummaryString());
            };
        } catch (ArithmeticException | NumberFormatException e) {
            throw BadValue.isNot(number, "a " + type.asSummaryString());
        }
    }
}
