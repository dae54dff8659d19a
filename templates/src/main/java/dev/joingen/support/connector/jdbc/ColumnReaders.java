package dev.joingen.support.connector.jdbc;

import dev.joingen.support.Bytes;
import dev.joingen.support.expr.Strings;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.Structure;
import java.math.BigDecimal;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a query's columns as plain values. Through its text, a column of any type can be read as any field that it fits. */
final class ColumnReaders {
    /** What PostgreSQL's driver gives for {@code infinity} and {@code -infinity}. */
    private static final Map<Object, String> INFINITE = Map.of(
            LocalDate.MAX,
            "infinity",
            LocalDateTime.MAX,
            "infinity",
            OffsetDateTime.MAX,
            "infinity",
            LocalDate.MIN,
            "-infinity",
            LocalDateTime.MIN,
            "-infinity",
            OffsetDateTime.MIN,
            "-infinity");

    private ColumnReaders() {}

    /** The value at the index, for a field of this structure. */
    static @Nullable Object read(ResultSet result, int index, TableConnection.TableColumn column, Structure field)
            throws SQLException {
        if (column.zoned() && column.type() != Types.ARRAY) {
            return time(result.getObject(index, OffsetDateTime.class));
        }
        if (column.dialect() == Dialect.MYSQL && isNumberInDisguise(result, index, column, field)) {
            long number = result.getLong(index);
            return result.wasNull() ? null : Json.number(Long.toString(number));
        }
        return switch (column.type()) {
            case Types.TIMESTAMP -> {
                LocalDateTime local = result.getObject(index, LocalDateTime.class);
                yield time(local != null && column.inSessionZone() ? local.atOffset(ZoneOffset.UTC) : local);
            }
            case Types.DATE -> time(result.getObject(index, LocalDate.class));
            // As an object, it would lose the digits below a second.
            case Types.TIME -> result.getString(index);
            default -> plain(result.getObject(index), column, field);
        };
    }

    /** MySQL's driver makes a boolean of {@code tinyint(1)}, which holds any small number, and a date of {@code year}. */
    private static boolean isNumberInDisguise(
            ResultSet result, int index, TableConnection.TableColumn column, Structure field) throws SQLException {
        return column.typeName().equals("YEAR")
                ? field != Structure.Simple.DATE
                : field != Structure.Simple.BOOLEAN
                        && (column.type() == Types.BIT || column.type() == Types.BOOLEAN)
                        && result.getObject(index) instanceof Boolean;
    }

    private static @Nullable String time(@Nullable Object time) {
        return time == null ? null : INFINITE.getOrDefault(time, time.toString());
    }

    private static @Nullable Object plain(@Nullable Object value, TableConnection.TableColumn column, Structure field)
            throws SQLException {
        if (value instanceof java.sql.Array array) {
            return elements(array, column, field);
        }
        if (value instanceof Integer || value instanceof Long) {
            return value;
        }
        if (value instanceof BigDecimal decimal) {
            return Json.number(decimal.toPlainString());
        }
        if (value instanceof Number number) {
            return Json.number(number.toString());
        }
        if (value instanceof Clob text) {
            return text.getSubString(1, Math.toIntExact(text.length()));
        }
        if (value instanceof Blob bytes) {
            return Bytes.of(bytes.getBytes(1, Math.toIntExact(bytes.length()))).toBase64();
        }
        return value instanceof byte[] bytes ? Bytes.of(bytes).toBase64() : Objects.toString(value, null);
    }

    /** As a result set, an array gives each element as a column of its type would be read. */
    private static List<@Nullable Object> elements(
            java.sql.Array array, TableConnection.TableColumn column, Structure field) throws SQLException {
        List<@Nullable Object> elements = new ArrayList<>();
        try (ResultSet rows = array.getResultSet()) {
            ResultSetMetaData meta = rows.getMetaData();
            TableConnection.TableColumn element = new TableConnection.TableColumn(
                    column.name(), column.sql(), meta.getColumnType(2), meta.getColumnTypeName(2), column.dialect());
            while (rows.next()) {
                elements.add(unpadded(read(rows, 2, element, field), element));
            }
        }
        return elements;
    }

    /** A {@code char(n)} is filled up with spaces, which SQL does not count as a part of its value. */
    static @Nullable Object unpadded(@Nullable Object value, TableConnection.TableColumn column) {
        if (!(value instanceof String text) || (column.type() != Types.CHAR && column.type() != Types.NCHAR)) {
            return value;
        }
        return Strings.trimEnd(text, " ");
    }
}
