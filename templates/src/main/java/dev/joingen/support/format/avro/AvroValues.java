package dev.joingen.support.format.avro;

import dev.joingen.support.Bytes;
import dev.joingen.support.DataException;
import dev.joingen.support.Printable;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Structure;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.jspecify.annotations.Nullable;

/** Converts typed plain values for a schema, which may be the user's own and differ from the columns' types. */
record AvroValues(ZoneId zone) {
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** Fails the job if the schema has no field for a column, which would be lost without a word. */
    static AvroValues of(Schema schema, Structure.RowOf columns, ZoneId zone) {
        List<String> fields =
                schema.getFields().stream().map(AvroSchemas::column).toList();
        for (String column : columns.names()) {
            if (!fields.contains(column)) {
                throw new DataException("the schema " + schema.getFullName() + " has no field "
                        + Printable.quoted(column) + "; it has " + String.join(", ", fields));
            }
        }
        return new AvroValues(zone);
    }

    /** The value as Avro's own writer takes it for the field. */
    @Nullable
    Object field(@Nullable Object value, Schema.Field field) {
        try {
            return datum(value, field.schema());
        } catch (BadValue e) {
            throw e.within("." + AvroSchemas.column(field));
        }
    }

    private @Nullable Object datum(@Nullable Object value, Schema schema) {
        for (Schema branch : schema.isUnion() ? schema.getTypes() : List.of(schema)) {
            if (value == null && branch.getType() == Schema.Type.NULL) {
                return null;
            }
            try {
                Object datum = value == null ? null : as(value, branch);
                if (datum != null) {
                    return datum;
                }
            } catch (ArithmeticException e) {
                // It is too large or too fine for this branch.
            }
        }
        throw BadValue.isNot(
                Objects.requireNonNullElse(value, "NULL"),
                "a value of the Avro type " + Printable.line(schema.toString()));
    }

    /** Null if the value is of another kind. */
    private @Nullable Object as(Object value, Schema schema) {
        if (schema.getLogicalType() instanceof LogicalTypes.Decimal type) {
            return value instanceof BigDecimal decimal ? decimal(decimal, type, schema) : null;
        }
        if (AvroSchemas.isFixedUuid(schema) && value instanceof String text) {
            return UUID_TEXT.matcher(text).matches()
                    ? new GenericData.Fixed(schema, HexFormat.of().parseHex(text.replace("-", "")))
                    : null;
        }
        if (value instanceof LocalTime ofDay && schema.getLogicalType() instanceof LogicalTypes.TimeMillis) {
            return ofDay.get(ChronoField.MILLI_OF_DAY);
        }
        if (value instanceof LocalTime ofDay && schema.getLogicalType() instanceof LogicalTypes.TimeMicros) {
            return ofDay.getLong(ChronoField.MICRO_OF_DAY);
        }
        AvroTime time = AvroTime.of(schema);
        if (value instanceof LocalDateTime local && time != null) {
            return time.write(local, zone);
        }
        boolean whole = value instanceof Short || value instanceof Integer || value instanceof Long;
        return switch (schema.getType()) {
            case RECORD -> value instanceof Map<?, ?> row ? record(row, schema) : null;
            case MAP -> value instanceof Map<?, ?> entries ? map(entries, schema) : null;
            case ARRAY ->
                value instanceof List<?> elements
                        ? elements.stream()
                                .map(element -> datum(element, schema.getElementType()))
                                .toList()
                        : null;
            case ENUM ->
                schema.hasEnumSymbol(value.toString()) ? new GenericData.EnumSymbol(schema, value.toString()) : null;
            case STRING -> value instanceof String ? value : null;
            case BYTES -> value instanceof Bytes bytes ? ByteBuffer.wrap(bytes.toByteArray()) : null;
            case FIXED ->
                value instanceof Bytes bytes && bytes.length() == schema.getFixedSize()
                        ? new GenericData.Fixed(schema, bytes.toByteArray())
                        : null;
            case INT ->
                value instanceof LocalDate day && schema.getLogicalType() instanceof LogicalTypes.Date
                        ? (Object) Math.toIntExact(day.toEpochDay())
                        : whole ? (Object) Math.toIntExact(((Number) value).longValue()) : null;
            case LONG ->
                value instanceof Instant instant && time != null
                        ? (Object) time.write(instant, zone)
                        : whole ? (Object) ((Number) value).longValue() : null;
            case FLOAT -> value instanceof Float ? value : null;
            case DOUBLE ->
                value instanceof Float || value instanceof Double ? (Object) ((Number) value).doubleValue() : null;
            case BOOLEAN -> value instanceof Boolean ? value : null;
            case NULL, UNION -> null;
        };
    }

    private static @Nullable Object decimal(BigDecimal value, LogicalTypes.Decimal type, Schema schema) {
        BigDecimal scaled = value.setScale(type.getScale(), RoundingMode.UNNECESSARY);
        if (scaled.precision() > type.getPrecision()) {
            return null;
        }
        Conversions.DecimalConversion conversion = new Conversions.DecimalConversion();
        return schema.getType() == Schema.Type.FIXED
                ? conversion.toFixed(scaled, schema, type)
                : conversion.toBytes(scaled, schema, type);
    }

    private Object record(Map<?, ?> row, Schema schema) {
        GenericData.Record record = new GenericData.Record(schema);
        for (Schema.Field field : schema.getFields()) {
            String column = AvroSchemas.column(field);
            record.put(
                    field.pos(),
                    !row.containsKey(column) && field.hasDefaultValue()
                            ? GenericData.get().getDefaultValue(field)
                            : field(row.get(column), field));
        }
        return record;
    }

    private Object map(Map<?, ?> entries, Schema schema) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        entries.forEach((key, value) -> map.put(String.valueOf(key), datum(value, schema.getValueType())));
        return map;
    }
}
