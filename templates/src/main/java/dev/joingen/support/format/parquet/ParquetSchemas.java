package dev.joingen.support.format.parquet;

import dev.joingen.support.format.Structure;
import java.math.BigInteger;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** The schema of the files that a sink writes. */
final class ParquetSchemas {
    private ParquetSchemas() {}

    static MessageType of(Structure.RowOf columns) {
        return new MessageType("row", fields(columns));
    }

    /** The fewest bytes that hold every value of the type, with its sign. */
    static int bytesOf(Structure.Decimal decimal) {
        return BigInteger.TEN.pow(decimal.precision()).bitLength() / Byte.SIZE + 1;
    }

    private static Type[] fields(Structure.RowOf row) {
        return row.members().stream()
                .map(member -> type(
                        member.structure(),
                        member.required() ? Repetition.REQUIRED : Repetition.OPTIONAL,
                        member.name()))
                .toArray(Type[]::new);
    }

    private static Type type(Structure structure, Repetition repetition, String name) {
        if (structure instanceof Structure.RowOf row) {
            return Types.buildGroup(repetition).addFields(fields(row)).named(name);
        } else if (structure instanceof Structure.ArrayOf array) {
            return Types.list(repetition)
                    .element(type(array.element(), Repetition.OPTIONAL, "element"))
                    .named(name);
        } else if (structure instanceof Structure.MapOf map) {
            return Types.map(repetition)
                    .key(type(map.key(), Repetition.REQUIRED, "key"))
                    .value(type(map.value(), Repetition.OPTIONAL, "value"))
                    .named(name);
        } else if (structure instanceof Structure.Decimal decimal) {
            return Types.primitive(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY, repetition)
                    .length(bytesOf(decimal))
                    .as(LogicalTypeAnnotation.decimalType(decimal.scale(), decimal.precision()))
                    .named(name);
        }
        Structure.Simple simple = (Structure.Simple) structure;
        return Types.primitive(physical(simple), repetition).as(logical(simple)).named(name);
    }

    private static PrimitiveTypeName physical(Structure.Simple type) {
        return switch (type) {
            case STRING, BYTES -> PrimitiveTypeName.BINARY;
            case BOOLEAN -> PrimitiveTypeName.BOOLEAN;
            case SHORT, INT, DATE -> PrimitiveTypeName.INT32;
            case LONG, TIME, TIMESTAMP, TIMESTAMP_MICROS, TIMESTAMP_NANOS, DATETIME, DATETIME_MICROS, DATETIME_NANOS ->
                PrimitiveTypeName.INT64;
            case FLOAT -> PrimitiveTypeName.FLOAT;
            case DOUBLE -> PrimitiveTypeName.DOUBLE;
        };
    }

    private static @Nullable LogicalTypeAnnotation logical(Structure.Simple type) {
        return switch (type) {
            case STRING -> LogicalTypeAnnotation.stringType();
            case SHORT -> LogicalTypeAnnotation.intType(Short.SIZE, true);
            case DATE -> LogicalTypeAnnotation.dateType();
            case TIME -> LogicalTypeAnnotation.timeType(false, TimeUnit.MICROS);
            case TIMESTAMP, DATETIME -> LogicalTypeAnnotation.timestampType(type.isTimestamp(), TimeUnit.MILLIS);
            case TIMESTAMP_MICROS, DATETIME_MICROS ->
                LogicalTypeAnnotation.timestampType(type.isTimestamp(), TimeUnit.MICROS);
            case TIMESTAMP_NANOS, DATETIME_NANOS ->
                LogicalTypeAnnotation.timestampType(type.isTimestamp(), TimeUnit.NANOS);
            case BOOLEAN, INT, LONG, FLOAT, DOUBLE, BYTES -> null;
        };
    }
}
