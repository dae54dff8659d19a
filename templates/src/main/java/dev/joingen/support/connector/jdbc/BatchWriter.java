package dev.joingen.support.connector.jdbc;

import dev.joingen.support.Change;
import dev.joingen.support.DataException;
import dev.joingen.support.Printable;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.RowShape;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes changes to a table, a batch in a transaction. Transient failures are thrown as
 * {@link IOException}, so that they are retried. Any other failure ends the job. */
final class BatchWriter<T> {
    private static final Logger LOG = LoggerFactory.getLogger(BatchWriter.class);
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    private final JdbcTable<?> table;
    private final RowShape<T> shape;
    private final RowShape<T> key;
    private @Nullable Prepared prepared;

    private record Prepared(TableConnection table, Map<Statements.Write, PreparedStatement> statements) {}

    BatchWriter(JdbcTable<?> table, RowShape<T> shape) {
        this.table = table;
        this.shape = shape;
        this.key = shape.primaryKey();
    }

    /** Returns false, and writes nothing, if an upsert wants a unique value that another row has. Each of the lists is written after the one before. */
    boolean write(List<Collection<Change<T>>> batches) throws IOException {
        try {
            Prepared open = prepared();
            for (Collection<Change<T>> batch : batches) {
                execute(open, batch);
            }
            open.table().connection().commit();
            return true;
        } catch (SQLException e) {
            if (shape.hasPrimaryKey() && table.failures().isDuplicate(e)) {
                rollBack();
                return false;
            }
            boolean wasOpen = prepared != null;
            close();
            if (table.failures().passes(e)) {
                throw new IOException(table.describe(e));
            }
            throw wasOpen
                    ? blame(batches.get(batches.size() - 1), table.describe(e))
                    : new DataException(table.describe(e));
        }
    }

    private void rollBack() throws IOException {
        try {
            Prepared open = prepared();
            for (PreparedStatement statement : open.statements().values()) {
                statement.clearBatch();
            }
            open.table().connection().rollback();
        } catch (SQLException e) {
            close();
            throw new IOException(table.describe(e));
        }
    }

    /** Tries the rows one by one, in a transaction that is not committed, to name the one at fault. */
    DataException blame(Collection<Change<T>> batch, String failure) throws IOException {
        for (Change<T> change : batch) {
            try {
                execute(prepared(), List.of(change));
            } catch (SQLException e) {
                close();
                if (table.failures().passes(e)) {
                    throw new IOException(table.describe(e));
                }
                return new DataException(table.describe(Objects.requireNonNullElse(e.getNextException(), e)) + "; row: "
                        + Printable.line(String.valueOf(change.row())));
            }
        }
        close();
        return new DataException(failure);
    }

    /** What tells the change's row from all others. Without a primary key, each is another. */
    Object identity(Change<T> change) {
        return shape.hasPrimaryKey() ? key.plain(change.row(), Conventions.TYPED) : new Object();
    }

    private void execute(Prepared open, Collection<Change<T>> batch) throws SQLException {
        List<Map<TableConnection.TableColumn, @Nullable Object>> rows =
                batch.stream().map(change -> values(open.table(), change)).toList();
        for (Map.Entry<Statements.Write, PreparedStatement> statement :
                open.statements().entrySet()) {
            Statements.Write write = statement.getKey();
            int index = 0;
            for (Change<T> change : batch) {
                if (write.changes() == Statements.For.ALL
                        || change.adds() == (write.changes() == Statements.For.ROWS)) {
                    add(statement.getValue(), write.parameters(), rows.get(index));
                }
                index++;
            }
            statement.getValue().executeBatch();
        }
    }

    private Map<TableConnection.TableColumn, @Nullable Object> values(TableConnection open, Change<T> change) {
        Map<TableConnection.TableColumn, @Nullable Object> values = new HashMap<>();
        int index = 0;
        for (Object value : shape.plain(change.row(), Conventions.TYPED).values()) {
            values.put(open.columns().get(index++), value);
        }
        return values;
    }

    private void add(
            PreparedStatement statement,
            List<TableConnection.TableColumn> parameters,
            Map<TableConnection.TableColumn, @Nullable Object> row)
            throws SQLException {
        int index = 0;
        for (TableConnection.TableColumn column : parameters) {
            Object value = row.get(column);
            index++;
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
        TableConnection open = TableConnection.to(table, shape.names(), TIMEOUT);
        try {

            List<TableConnection.TableColumn> columns = key.names().stream()
                    .map(name -> open.columns().get(shape.names().indexOf(name)))
                    .toList();
            Map<Statements.Write, PreparedStatement> statements = new LinkedHashMap<>();
            for (Statements.Write write : new UniqueIndexes(table, open, columns).writes()) {
                statements.put(write, open.prepare(write.sql(), TIMEOUT));
            }
            open.connection().setAutoCommit(false);
            prepared = new Prepared(open, statements);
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
