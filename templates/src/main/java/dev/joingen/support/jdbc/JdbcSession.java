package dev.joingen.support.jdbc;

import static java.util.stream.Collectors.joining;

import dev.joingen.support.Bytes;
import dev.joingen.support.DataException;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.lookup.LookupTable;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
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
            List<Connected.TableColumn> all = connected().columns();
            List<Connected.TableColumn> columns = fields.stream()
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
                statement.setObject(
                        i + 1, columns.get(i % columns.size()).parameter(key.get(i % columns.size()), source.zone()));
            }
            read(statement, each);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private static String anyOf(List<Connected.TableColumn> columns, int keys) {
        if (columns.size() == 1) {
            return columns.get(0).sql() + " IN (" + String.join(", ", Collections.nCopies(keys, "?")) + ")";
        }
        String one = columns.stream().map(column -> column.sql() + " = ?").collect(joining(" AND ", "(", ")"));
        return String.join(" OR ", Collections.nCopies(keys, one));
    }

    private void read(PreparedStatement statement, Consumer<T> each) throws SQLException {
        List<Connected.TableColumn> columns = connected().columns();
        Conventions conventions = Conventions.in(source.zone());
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
            String select =
                    open.columns().stream().map(Connected.TableColumn::sql).collect(joining(", "));
            statement = open.prepare("SELECT " + select + " FROM " + open.table() + where, timeout);
            statement.setFetchSize(FETCH_SIZE);
            statements.put(where, statement);
        }
        return statement;
    }

    private Connected connected() throws SQLException {
        if (connected == null) {
            connected = Connected.to(source, shape.sources(), timeout);
        }
        return connected;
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
