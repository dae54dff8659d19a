package dev.joingen.support.connector.jdbc;

import static java.util.stream.Collectors.joining;

import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Notices;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Structure;
import dev.joingen.support.lookup.LookupTable;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One connection to a table. Keys go in as parameters of prepared statements. */
final class JdbcSession<T> implements LookupTable.Session<T> {
    private static final int FETCH_SIZE = 2_000;

    private static final Pattern UUID_TEXT = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

    private final JdbcInput source;
    private final RowShape<T> shape;
    private final List<Structure.Member> fields;
    /** The places of the key's fields that are text. */
    private final BitSet textKeys = new BitSet();

    private final Conventions conventions;
    private final Duration timeout;
    private final Map<String, PreparedStatement> statements = new HashMap<>();
    private @Nullable TableConnection connected;

    JdbcSession(JdbcInput source, RowShape<T> shape, List<String> keyFields, Duration timeout) {
        this.fields = shape.structure().members();
        this.conventions = Conventions.in(source.zone()).with(new Notices(source.tableName()));
        keyFields.stream()
                .mapToInt(shape.names()::indexOf)
                .filter(place -> place >= 0 && fields.get(place).structure() == Structure.Simple.STRING)
                .forEach(textKeys::set);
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
            throw source.failure(e);
        }
    }

    @Override
    public void find(List<String> by, Collection<List<Object>> keys, Consumer<T> each) throws IOException {
        try {
            List<TableConnection.TableColumn> all = connected().columns();
            List<TableConnection.TableColumn> columns = by.stream()
                    .map(field -> all.get(shape.names().indexOf(field)))
                    .toList();
            List<List<Object>> asked = keys.stream()
                    .filter(key ->
                            IntStream.range(0, columns.size()).allMatch(i -> mayHold(columns.get(i), key.get(i))))
                    .toList();
            try {
                ask(columns, asked, each);
            } catch (SQLException e) {
                List<List<Object>> fitting = source.failures().isAboutAValue(e) ? fitting(columns, asked) : asked;
                if (fitting.size() == asked.size()) {
                    throw e;
                }
                ask(columns, fitting, each);
            }
        } catch (SQLException e) {
            throw source.failure(e);
        }
    }

    /** Spares the database the usual keys that it would refuse to compare. PostgreSQL's text cannot hold a NUL. */
    private static boolean mayHold(TableConnection.TableColumn column, Object value) {
        if (!(value instanceof String text)) {
            return true;
        }
        boolean isUuid =
                column.dialect() == Dialect.POSTGRESQL && column.typeName().equals("uuid");
        return isUuid ? UUID_TEXT.matcher(text).matches() : text.indexOf(0) < 0;
    }

    /** A key that is no value of its column's type has no row. The test reads none, so a failure in a view's rows is not taken for that. */
    private List<List<Object>> fitting(List<TableConnection.TableColumn> columns, List<List<Object>> keys)
            throws SQLException {
        List<List<Object>> fitting = new ArrayList<>();
        for (List<Object> key : keys) {
            try {
                bound(statement(" WHERE " + anyOf(columns, 1) + " AND 1 = 0"), columns, List.of(key), 1)
                        .executeQuery()
                        .close();
                fitting.add(key);
            } catch (SQLException e) {
                if (!source.failures().isAboutAValue(e)) {
                    throw e;
                }
            }
        }
        return fitting;
    }

    private void ask(List<TableConnection.TableColumn> columns, List<List<Object>> keys, Consumer<T> each)
            throws SQLException {
        if (!keys.isEmpty()) {
            // The last key is repeated up to a power of two, so that few statements are ever prepared.
            int count = Integer.highestOneBit(2 * keys.size() - 1);
            read(bound(statement(" WHERE " + anyOf(columns, count)), columns, keys, count), each);
        }
    }

    private PreparedStatement bound(
            PreparedStatement statement, List<TableConnection.TableColumn> columns, List<List<Object>> keys, int count)
            throws SQLException {
        for (int i = 0; i < count * columns.size(); i++) {
            List<Object> key = keys.get(Math.min(i / columns.size(), keys.size() - 1));
            statement.setObject(
                    i + 1, columns.get(i % columns.size()).parameter(key.get(i % columns.size()), source.zone()));
        }
        return statement;
    }

    private static String anyOf(List<TableConnection.TableColumn> columns, int keys) {
        if (columns.size() == 1) {
            return columns.get(0).sql() + " IN (" + String.join(", ", Collections.nCopies(keys, "?")) + ")";
        }
        String one = columns.stream().map(column -> column.sql() + " = ?").collect(joining(" AND ", "(", ")"));
        return String.join(" OR ", Collections.nCopies(keys, one));
    }

    private void read(PreparedStatement statement, Consumer<T> each) throws SQLException {
        List<TableConnection.TableColumn> columns = connected().columns();
        try (ResultSet result = statement.executeQuery()) {
            while (result.next()) {
                List<@Nullable Object> values = new ArrayList<>();
                List<@Nullable Object> withPaddedKey = new ArrayList<>();
                for (int i = 0; i < columns.size(); i++) {
                    Object stored = ColumnReaders.read(
                            result, i + 1, columns.get(i), fields.get(i).structure());
                    Object value = ColumnReaders.unpadded(stored, columns.get(i));
                    values.add(value);
                    withPaddedKey.add(textKeys.get(i) ? stored : value);
                }
                each.accept(shape.require(values, conventions, source::address));
                // In SQL, a key with the padding finds the row too.
                if (!withPaddedKey.equals(values)) {
                    each.accept(shape.require(withPaddedKey, conventions, source::address));
                }
            }
        }
    }

    private PreparedStatement statement(String where) throws SQLException {
        PreparedStatement statement = statements.get(where);
        if (statement == null) {
            TableConnection open = connected();
            String select = open.columns().stream()
                    .map(TableConnection.TableColumn::sql)
                    .collect(joining(", "));
            statement = open.prepare("SELECT " + select + " FROM " + open.table() + where, timeout);
            statement.setFetchSize(FETCH_SIZE);
            statements.put(where, statement);
        }
        return statement;
    }

    private TableConnection connected() throws SQLException {
        if (connected == null) {
            connected = TableConnection.to(source, shape.sources(), timeout);
        }
        return connected;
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
