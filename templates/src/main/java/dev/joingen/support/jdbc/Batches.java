package dev.joingen.support.jdbc;

import dev.joingen.support.Change;
import dev.joingen.support.DataException;
import dev.joingen.support.Printable;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.RowShape;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.sql.Types;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes changes to a table, a batch in a transaction. What may pass is an {@link IOException}; all else ends the job. */
final class Batches<T> {
    private static final Logger LOG = LoggerFactory.getLogger(Batches.class);
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    /** The classes of SQL states that are not the rows' fault: the connection, a deadlock, a lock, or the server's state. */
    private static final Pattern PASSING = Pattern.compile("null|(08|25|40|53|55|57|58|70|HYT).*");

    /** MySQL's codes for a full disk or table, a lock's timeout and a read-only server, which have no state of their own. */
    private static final Set<Integer> PASSING_CODES = Set.of(1021, 1114, 1205, 1290, 1836);

    private final JdbcTable<?> table;
    private final RowShape<T> shape;
    private final RowShape<T> key;
    private @Nullable Prepared prepared;

    private record Prepared(
            Connected table,
            Dialect dialect,
            List<Connected.TableColumn> key,
            PreparedStatement insert,
            @Nullable PreparedStatement delete) {}

    Batches(JdbcTable<?> table, RowShape<T> shape) {
        this.table = table;
        this.shape = shape;
        this.key = shape.primaryKey();
    }

    void write(List<Change<T>> changes) throws IOException {
        Collection<Change<T>> batch = shape.hasPrimaryKey() ? lastOfEachKey(changes) : changes;
        try {
            Prepared open = prepared();
            execute(open, batch);
            open.table().connection().commit();
        } catch (SQLException e) {
            boolean wasOpen = prepared != null;
            close();
            if (passes(e)) {
                throw new IOException(table.describe(e));
            }
            throw wasOpen ? blame(batch, e) : new DataException(table.describe(e));
        }
    }

    private static boolean passes(SQLException failure) {
        return failure instanceof SQLTransientException
                || failure instanceof SQLRecoverableException
                || PASSING.matcher(String.valueOf(failure.getSQLState())).matches()
                || PASSING_CODES.contains(failure.getErrorCode());
    }

    /** Tries the rows one by one, in a transaction that is not committed, to name the one at fault. */
    private DataException blame(Collection<Change<T>> batch, SQLException failure) {
        for (Change<T> change : batch) {
            try {
                execute(prepared(), List.of(change));
            } catch (SQLException e) {
                close();
                return new DataException(table.describe(Objects.requireNonNullElse(e.getNextException(), e)) + "; row: "
                        + Printable.line(String.valueOf(change.row())));
            }
        }
        close();
        return new DataException(table.describe(failure));
    }

    private Collection<Change<T>> lastOfEachKey(List<Change<T>> changes) {
        Map<Object, Change<T>> last = new LinkedHashMap<>();
        for (Change<T> change : changes) {
            Map<String, @Nullable Object> values = key.plain(change.row(), Conventions.TYPED);
            if (!values.containsValue(null)) {
                last.put(values, change);
            } else if (change.adds()) {
                throw new DataException(table.address() + ": the primary key has a NULL in it; row: "
                        + Printable.line(String.valueOf(change.row())));
            }
        }
        return last.values();
    }

    private void execute(Prepared open, Collection<Change<T>> batch) throws SQLException {
        PreparedStatement delete = open.delete();
        for (Change<T> change : batch) {
            if (delete != null && (!change.adds() || open.dialect() == Dialect.STANDARD)) {
                add(delete, key, open.key(), change.row());
            }
            if (change.adds()) {
                add(open.insert(), shape, open.table().columns(), change.row());
            }
        }
        if (delete != null) {
            delete.executeBatch();
        }
        open.insert().executeBatch();
    }

    private void add(PreparedStatement statement, RowShape<T> values, List<Connected.TableColumn> columns, T row)
            throws SQLException {
        int index = 0;
        for (Object value : values.plain(row, Conventions.TYPED).values()) {
            Connected.TableColumn column = columns.get(index++);
            if (value == null) {
                statement.setObject(index, null);
            } else if (value instanceof List<?> elements && column.type() == Types.ARRAY) {
                Object[] parts = elements.stream()
                        .map(part -> part == null ? null : column.parameter(part, table.zone()))
                        .toArray();
                statement.setArray(
                        index,
                        statement
                                .getConnection()
                                .createArrayOf(column.typeName().replaceFirst("^_", ""), parts));
            } else {
                statement.setObject(index, column.parameter(value, table.zone()));
            }
        }
        statement.addBatch();
    }

    private Prepared prepared() throws SQLException {
        if (prepared != null) {
            return prepared;
        }
        Connected open = Connected.to(table, shape.names(), TIMEOUT);
        try {
            Dialect dialect = Dialect.of(open.connection());
            List<Connected.TableColumn> columns = key.names().stream()
                    .map(name -> open.columns().get(shape.names().indexOf(name)))
                    .toList();
            if (!columns.isEmpty() && dialect.lacksIndex(open, columns)) {
                throw new DataException(table.address() + " has no primary key or unique index on "
                        + Printable.line(String.join(", ", key.names())));
            }
            open.connection().setAutoCommit(false);
            prepared = new Prepared(
                    open,
                    dialect,
                    columns,
                    open.prepare(dialect.insert(open, columns), TIMEOUT),
                    columns.isEmpty() ? null : open.prepare(Dialect.delete(open, columns), TIMEOUT));
            return prepared;
        } catch (SQLException | RuntimeException e) {
            open.connection().close();
            throw e;
        }
    }

    void close() {
        if (prepared != null) {
            // Some drivers commit what is open when they close.
            try (Connection connection = prepared.table().connection()) {
                connection.rollback();
            } catch (SQLException e) {
                LOG.debug("A broken connection did not close: {}", table.describe(e));
            }
            prepared = null;
        }
    }
}
