package dev.joingen.support.jdbc;

import static java.util.stream.Collectors.joining;

import dev.joingen.support.Bytes;
import dev.joingen.support.DataException;
import dev.joingen.support.Printable;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.DecimalMark;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.TimeFormat;
import dev.joingen.support.lookup.LookupTable;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One connection to a table. Keys go in as parameters of prepared statements. */
final class JdbcSession<T> implements LookupTable.Session<T> {
    private static final int FETCH_SIZE = 2_000;

    /** The classes of SQL states that another attempt would not change: bad data, a refused login, a missing object. */
    private static final Pattern PERMANENT = Pattern.compile("(22|28|3D|3F|42).*");

    private final JdbcInput source;
    private final RowShape<T> shape;
    private final Duration timeout;
    private final Map<String, PreparedStatement> statements = new HashMap<>();
    private @Nullable Connected connected;

    /** A column of the table, as it is written in SQL. */
    private record TableColumn(String sql, int type, boolean zoned) {}

    /** The columns are those of the record's fields, in order. */
    private record Connected(Connection connection, String table, List<TableColumn> columns) {}

    JdbcSession(JdbcInput source, RowShape<T> shape, Duration timeout) {
        this.source = source;
        this.shape = shape;
        this.timeout = timeout;
    }

    @Override
    public void scan(Consumer<T> each) throws IOException {
        try {
            // PostgreSQL fetches in parts only within a transaction.
            Connection connection = connected().connection();
            connection.setAutoCommit(false);
            read(statement(""), each);
            connection.rollback();
            connection.setAutoCommit(true);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    @Override
    public void find(List<String> fields, Collection<List<Object>> keys, Consumer<T> each) throws IOException {
        try {
            List<TableColumn> all = connected().columns();
            List<TableColumn> columns = fields.stream()
                    .map(field -> all.get(shape.names().indexOf(field)))
                    .toList();
            // PostgreSQL's text cannot hold a NUL, and it refuses to compare with one.
            List<List<Object>> asked = keys.stream()
                    .filter(key -> key.stream().noneMatch(part -> part instanceof String text && text.indexOf(0) >= 0))
                    .toList();
            if (asked.isEmpty()) {
                return;
            }
            // The last key is repeated up to a power of two, so that few statements are ever prepared.
            int count = Integer.highestOneBit(2 * asked.size() - 1);
            PreparedStatement statement = statement(" WHERE " + anyOf(columns, count));
            for (int i = 0; i < count * columns.size(); i++) {
                List<Object> key = asked.get(Math.min(i / columns.size(), asked.size() - 1));
                statement.setObject(i + 1, parameter(key.get(i % columns.size()), columns.get(i % columns.size())));
            }
            read(statement, each);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private static String anyOf(List<TableColumn> columns, int keys) {
        if (columns.size() == 1) {
            return columns.get(0).sql() + " IN (" + String.join(", ", Collections.nCopies(keys, "?")) + ")";
        }
        String one = columns.stream().map(column -> column.sql() + " = ?").collect(joining(" AND ", "(", ")"));
        return String.join(" OR ", Collections.nCopies(keys, one));
    }

    private Object parameter(Object value, TableColumn column) {
        if (value instanceof Instant time) {
            return column.zoned() ? time.atOffset(ZoneOffset.UTC) : LocalDateTime.ofInstant(time, source.zone());
        }
        return value instanceof Bytes bytes ? bytes.toByteArray() : value;
    }

    private void read(PreparedStatement statement, Consumer<T> each) throws SQLException {
        List<TableColumn> columns = connected().columns();
        Conventions conventions = new Conventions(source.zone(), TimeFormat.ISO, DecimalMark.POINT);
        try (ResultSet result = statement.executeQuery()) {
            while (result.next()) {
                List<@Nullable Object> values = new ArrayList<>();
                for (int i = 0; i < columns.size(); i++) {
                    Class<?> time = columns.get(i).zoned() ? OffsetDateTime.class : LocalDateTime.class;
                    boolean isTime = columns.get(i).zoned() || columns.get(i).type() == Types.TIMESTAMP;
                    values.add(plain(isTime ? result.getObject(i + 1, time) : result.getObject(i + 1)));
                }
                each.accept(shape.require(values, conventions, source::address));
            }
        }
    }

    /** Through its text, a column of any type can be read as any field that it fits. */
    private static @Nullable Object plain(@Nullable Object value) throws SQLException {
        if (value instanceof java.sql.Array array) {
            List<@Nullable Object> elements = new ArrayList<>();
            for (Object element : (Object[]) array.getArray()) {
                elements.add(plain(element));
            }
            return elements;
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
        return value instanceof byte[] bytes ? Bytes.of(bytes).toBase64() : Objects.toString(value, null);
    }

    private PreparedStatement statement(String where) throws SQLException {
        PreparedStatement statement = statements.get(where);
        if (statement == null) {
            Connected open = connected();
            String select = open.columns().stream().map(TableColumn::sql).collect(joining(", "));
            statement = open.connection().prepareStatement("SELECT " + select + " FROM " + open.table() + where);
            statement.setQueryTimeout((int) Math.min(Integer.MAX_VALUE, Math.max(1, timeout.toSeconds())));
            statement.setFetchSize(FETCH_SIZE);
            statements.put(where, statement);
        }
        return statement;
    }

    private Connected connected() throws SQLException {
        if (connected == null) {
            Connection connection = source.connect(timeout);
            try {
                connected = describe(connection);
            } finally {
                if (connected == null) {
                    connection.close();
                }
            }
        }
        return connected;
    }

    private Connected describe(Connection connection) throws SQLException {
        try {
            connection.setNetworkTimeout(Runnable::run, (int) Math.min(Integer.MAX_VALUE, 2 * timeout.toMillis()));
        } catch (SQLFeatureNotSupportedException e) {
            // The statements' own timeout must do.
        }
        String quote = connection.getMetaData().getIdentifierQuoteString().strip();
        UnaryOperator<String> quoted = name -> quote + name.replace(quote, quote + quote) + quote;
        // A name in lower case is folded as the database likes. Any other is taken as it is.
        boolean lowerCase = connection.getMetaData().storesLowerCaseIdentifiers();
        String table = Stream.of(source.tableName().split("\\.", -1))
                .map(part -> part.matches("[a-z_][a-z0-9_]*") && !lowerCase ? part : quoted.apply(part))
                .collect(joining("."));
        List<String> names = new ArrayList<>();
        List<TableColumn> all = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet none = statement.executeQuery("SELECT * FROM " + table + " WHERE 1 = 0")) {
            ResultSetMetaData meta = none.getMetaData();
            for (int i = 1; i <= meta.getColumnCount(); i++) {
                boolean zoned = meta.getColumnType(i) == Types.TIMESTAMP_WITH_TIMEZONE
                        || meta.getColumnTypeName(i).equals("timestamptz");
                names.add(meta.getColumnLabel(i));
                all.add(new TableColumn(quoted.apply(meta.getColumnLabel(i)), meta.getColumnType(i), zoned));
            }
        }
        return new Connected(
                connection,
                table,
                shape.sources().stream()
                        .map(name -> all.get(indexOf(name, names)))
                        .toList());
    }

    private int indexOf(String column, List<String> names) {
        return names.contains(column)
                ? names.indexOf(column)
                : IntStream.range(0, names.size())
                        .filter(i -> names.get(i).equalsIgnoreCase(column))
                        .findFirst()
                        .orElseThrow(() -> new DataException(source.address() + " has no column "
                                + Printable.quoted(column) + "; it has " + Printable.line(String.join(", ", names))));
    }

    private IOException failure(SQLException e) {
        if (PERMANENT.matcher(String.valueOf(e.getSQLState())).matches()) {
            throw new DataException(source.describe(e));
        }
        return new IOException(source.describe(e));
    }

    @Override
    public void close() throws IOException {
        try {
            if (connected != null) {
                connected.connection().close();
            }
        } catch (SQLException e) {
            throw new IOException(source.describe(e));
        }
    }
}
