package dev.joingen.support.connector.table;

import dev.joingen.support.Bytes;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Structure;
import java.io.Serializable;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * Flink SQL's types and values, to and from typed plain ones.
 *
 * @param zone where timestamps without a zone are, or null if they are instants
 */
record TableValues(@Nullable ZoneId zone) implements Serializable {
    Conventions conventions() {
        return Conventions.in(zone == null ? ZoneOffset.UTC : zone).asTyped();
    }

    DataType type(Structure structure) {
        if (structure instanceof Structure.RowOf row) {
            return DataTypes.ROW(row.members().stream()
                    .map(member -> DataTypes.FIELD(member.name(), type(member.structure())))
                    .toList());
        } else if (structure instanceof Structure.ArrayOf array) {
            return DataTypes.ARRAY(type(array.element())).bridgedTo(List.class);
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

    /** A row's first fields, by the names of these members. */
    static Map<String, @Nullable Object> plainRow(Row row, Structure.RowOf structure) {
        Map<String, @Nullable Object> plain = new LinkedHashMap<>();
        for (int i = 0; i < structure.members().size(); i++) {
            Structure.Member member = structure.members().get(i);
            plain.put(member.name(), plain(row.getField(i), member.structure()));
        }
        return plain;
    }

    private static @Nullable Object plain(@Nullable Object value, Structure structure) {
        if (value instanceof Row row) {
            return plainRow(row, (Structure.RowOf) structure);
        } else if (value != null && structure instanceof Structure.ArrayOf array) {
            List<?> elements = value instanceof Object[] parts ? Arrays.asList(parts) : (List<?>) value;
            return elements.stream()
                    .map(element -> plain(element, array.element()))
                    .toList();
        } else if (value instanceof Map<?, ?> entries && structure instanceof Structure.MapOf type) {
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            entries.forEach((key, part) -> map.put(plain(key, type.key()), plain(part, type.value())));
            return map;
        }
        return value instanceof byte[] bytes ? Bytes.of(bytes) : value;
    }

    Row row(Map<?, ?> plain, Structure.RowOf structure) {
        return Row.of(structure.members().stream()
                .map(member -> external(plain.get(member.name()), member.structure()))
                .toArray());
    }

    private @Nullable Object external(@Nullable Object value, Structure structure) {
        if (value instanceof Map<?, ?> parts && structure instanceof Structure.RowOf row) {
            return row(parts, row);
        } else if (value instanceof Map<?, ?> entries && structure instanceof Structure.MapOf type) {
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            entries.forEach((key, part) -> map.put(external(key, type.key()), external(part, type.value())));
            return map;
        } else if (value instanceof List<?> elements && structure instanceof Structure.ArrayOf array) {
            return elements.stream()
                    .map(element -> external(element, array.element()))
                    .collect(Collectors.toCollection(ArrayList::new));
        } else if (value instanceof Instant time && zone != null) {
            return LocalDateTime.ofInstant(time, zone);
        }
        return value instanceof Bytes bytes ? bytes.toByteArray() : value;
    }
}
