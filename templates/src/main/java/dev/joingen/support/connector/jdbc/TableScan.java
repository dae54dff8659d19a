package dev.joingen.support.connector.jdbc;

import static java.util.stream.Collectors.joining;

import dev.joingen.support.Change;
import dev.joingen.support.Printable;
import dev.joingen.support.connector.Reading;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.Notices;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Structure;
import dev.joingen.support.job.SourceRecord;
import java.io.IOException;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.connector.source.SourceSplit;
import org.jspecify.annotations.Nullable;

/**
 * Reads a whole table in the order of its primary key, so that it can go on after the last key that it gave. Without such a key it orders by the
 * columns that it reads and goes by the rows' number, which holds only while nobody writes to the table.
 */
final class TableScan<T, E> implements AutoCloseable {
    private static final int FETCH_SIZE = 5_000;

    /** A database may have to sort the whole table before its first row. */
    private static final Duration TIMEOUT = Duration.ofMinutes(30);

    private static final Set<Integer> WITHOUT_ORDER =
            Set.of(Types.OTHER, Types.ARRAY, Types.BLOB, Types.CLOB, Types.SQLXML, Types.STRUCT);

    /** How many rows have been given, and the last one's key. */
    record Position(long rows, List<Object> key) implements SourceSplit, Serializable {
        static final Position START = new Position(0, List.of());

        @Override
        public String splitId() {
            return "table";
        }
    }

    private final JdbcInput source;
    private final Reading<T, E> reading;
    private final RowShape<T> shape;
    private final List<Structure.Member> fields;
    private final Conventions conventions;
    private Position position;
    private int keyColumns;
    private @Nullable TableConnection table;
    private @Nullable ResultSet rows;

    TableScan(JdbcInput source, Reading<T, E> reading, Position from) {
        this.source = source;
        this.reading = reading;
        this.shape = reading.shape().get();
        this.fields = shape.structure().members();
        this.conventions =
                Conventions.in(source.zone()).with(new Notices(reading.input().name()));
        this.position = from;
    }

    Position position() {
        return position;
    }

    /** Null at the table's end. */
    @Nullable
    SourceRecord<E> next() throws IOException {
        try {
            if (table == null) {
                table = TableConnection.to(source, shape.sources(), TIMEOUT);
            }
            if (rows == null) {
                rows = query(table);
            }
            return rows.next() ? read(rows, table.columns()) : null;
        } catch (SQLException e) {
            throw source.failure(e);
        }
    }

    private SourceRecord<E> read(ResultSet row, List<TableConnection.TableColumn> columns) throws SQLException {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            values.put(
                    fields.get(i).name(),
                    ColumnReaders.unpadded(
                            ColumnReaders.read(
                                    row, i + 1, columns.get(i), fields.get(i).structure()),
                            columns.get(i)));
        }
        List<Object> key = new ArrayList<>(keyColumns);
        for (int i = 1; i <= keyColumns; i++) {
            key.add(row.getObject(columns.size() + i));
        }
        long number = position.rows() + 1;
        position = new Position(number, key);
        Supplier<String> at = () ->
                source.address() + (key.isEmpty() ? ", row " + number : ", key " + Printable.line(key.toString()));
        try {
            return SourceRecord.checked(
                    reading.element().apply(Change.insert(shape.read(values, conventions))),
                    reading.elements(),
                    at,
                    () -> Json.write(values));
        } catch (BadValue e) {
            return new SourceRecord<>(
                    null, new SourceRecord.Rejected(at.get(), String.valueOf(e.getMessage()), Json.write(values)));
        }
    }

    private ResultSet query(TableConnection open) throws SQLException {
        List<String> key = primaryKey(open.connection());
        keyColumns = key.size();
        List<String> order = !key.isEmpty()
                ? key
                : open.columns().stream()
                        .filter(column -> !WITHOUT_ORDER.contains(column.type())
                                || column.typeName().equals("uuid"))
                        .map(TableConnection.TableColumn::sql)
                        .toList();
        List<Object> after = position.key();
        PreparedStatement statement = open.prepare(
                "SELECT "
                        + Stream.concat(open.columns().stream().map(TableConnection.TableColumn::sql), key.stream())
                                .collect(joining(", "))
                        + " FROM " + open.table()
                        + (after.isEmpty()
                                ? ""
                                : " WHERE "
                                        + IntStream.range(0, key.size())
                                                .mapToObj(part -> isGreaterAt(key, part))
                                                .collect(joining(" OR ")))
                        + (order.isEmpty() ? "" : " ORDER BY " + String.join(", ", order)),
                TIMEOUT);
        for (int part = 0, parameter = 1; part < after.size(); part++) {
            for (Object value : after.subList(0, part + 1)) {
                statement.setObject(parameter++, value);
            }
        }
        // PostgreSQL fetches in parts only within a transaction, and MySQL's own driver only with this size.
        open.connection().setAutoCommit(false);
        statement.setFetchSize(
                open.connection().getMetaData().getDriverName().startsWith("MySQL") ? Integer.MIN_VALUE : FETCH_SIZE);
        ResultSet result = statement.executeQuery();
        long skipped = 0;
        while (after.isEmpty() && skipped < position.rows() && result.next()) {
            skipped++;
        }
        return result;
    }

    /** The test that a key first differs from the last one in this part, and is greater there. */
    private static String isGreaterAt(List<String> key, int part) {
        return key.subList(0, part).stream()
                .map(column -> column + " = ? AND ")
                .collect(joining("", "(", key.get(part) + " > ?)"));
    }

    /** Its columns as they are written in SQL. A view has none. */
    private List<String> primaryKey(Connection connection) throws SQLException {
        String name = source.tableName();
        int dot = name.lastIndexOf('.');
        String owner = dot < 0 ? null : name.substring(0, dot);
        boolean ownerIsCatalog = Dialect.of(connection) == Dialect.MYSQL;
        DatabaseMetaData database = connection.getMetaData();
        SortedMap<Integer, String> columns = new TreeMap<>();
        try (ResultSet parts = database.getPrimaryKeys(
                ownerIsCatalog && owner != null ? owner : connection.getCatalog(),
                !ownerIsCatalog && owner != null ? owner : connection.getSchema(),
                name.substring(dot + 1))) {
            while (parts.next()) {
                columns.put(
                        parts.getInt("KEY_SEQ"),
                        TableConnection.quoted(parts.getString("COLUMN_NAME"), database.getIdentifierQuoteString()));
            }
        }
        return List.copyOf(columns.values());
    }

    @Override
    public void close() throws IOException {
        try {
            if (table != null) {
                table.connection().close();
            }
        } catch (SQLException e) {
            throw new IOException(source.describe(e));
        }
    }
}
