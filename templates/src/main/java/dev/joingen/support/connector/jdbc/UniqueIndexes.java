package dev.joingen.support.connector.jdbc;

import static java.util.stream.Collectors.joining;

import dev.joingen.support.DataException;
import dev.joingen.support.Printable;
import dev.joingen.support.connector.jdbc.TableConnection.TableColumn;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Chooses by a table's unique indexes how its rows are replaced, and refuses a table in which they cannot be. */
record UniqueIndexes(JdbcTable<?> sink, TableConnection table, List<TableColumn> key) {
    private static final String DEFERRABLE =
            "SELECT conname, attname FROM pg_constraint JOIN pg_attribute ON attrelid = conrelid AND attnum = ANY (conkey) WHERE conrelid = CAST(? AS regclass) AND condeferrable AND contype IN ('p', 'u')";

    /** Call it outside a transaction. */
    List<Statements.Write> writes() throws SQLException {
        Statements statements = new Statements(table, key);
        if (key.isEmpty()) {
            return statements.append();
        }
        return switch (Dialect.of(table.connection())) {
            case POSTGRESQL -> inPostgreSql(statements.onConflict());
            case MYSQL -> inMySql(statements);
            case STANDARD -> statements.deleteThenInsert();
        };
    }

    private List<Statements.Write> inPostgreSql(List<Statements.Write> writes) throws SQLException {
        Map<String, Set<String>> deferrable = new HashMap<>();
        try (PreparedStatement query = table.connection().prepareStatement(DEFERRABLE)) {
            query.setString(1, table.table());
            try (ResultSet parts = query.executeQuery()) {
                while (parts.next()) {
                    deferrable
                            .computeIfAbsent(parts.getString(1), name -> new HashSet<>())
                            .add(parts.getString(2));
                }
            }
        }
        if (deferrable.containsValue(names(key))) {
            throw new DataException(sink.address() + ": the key on " + shownKey()
                    + " is DEFERRABLE, and PostgreSQL cannot upsert by such a key. Make it NOT DEFERRABLE.");
        }
        plan(writes.get(writes.size() - 1));
        return writes;
    }

    /** Planning shows a missing index or privilege before any row has come. */
    private void plan(Statements.Write write) throws SQLException {
        try (PreparedStatement explain = table.connection().prepareStatement("EXPLAIN " + write.sql())) {
            for (int i = 1; i <= write.parameters().size(); i++) {
                explain.setObject(i, null);
            }
            explain.execute();
        } catch (SQLException e) {
            // Any other failure may be due to the NULLs, which a domain can refuse.
            if (String.valueOf(e.getSQLState()).startsWith("42")) {
                throw e;
            }
        }
    }

    private List<Statements.Write> inMySql(Statements statements) throws SQLException {
        Map<String, Set<String>> indexes = new HashMap<>();
        Set<String> onPrefixes = new HashSet<>();
        try (Statement statement = table.connection().createStatement();
                ResultSet parts =
                        statement.executeQuery("SHOW INDEX FROM " + table.table() + " WHERE Non_unique = 0")) {
            while (parts.next()) {
                indexes.computeIfAbsent(parts.getString("Key_name"), name -> new HashSet<>())
                        .add(parts.getString("Column_name"));
                if (parts.getObject("Sub_part") != null) {
                    onPrefixes.add(parts.getString("Key_name"));
                }
            }
        }
        if (!indexes.containsValue(names(key))) {
            throw new DataException(sink.address() + " has no primary key or unique index on " + shownKey());
        }
        if (onPrefixes.isEmpty() && indexes.values().stream().allMatch(columns -> columns.containsAll(names(key)))) {
            return statements.onDuplicateKey();
        }
        avoidGapLocks();
        return statements.updateThenInsert();
    }

    /** Subtasks that each update a missing key and then insert it would deadlock. A log of statements allows no other isolation. */
    private void avoidGapLocks() throws SQLException {
        try (Statement statement = table.connection().createStatement();
                ResultSet format = statement.executeQuery("SHOW VARIABLES LIKE 'binlog_format'")) {
            if (!format.next() || !"STATEMENT".equals(format.getString(2))) {
                table.connection().setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            }
        }
    }

    private String shownKey() {
        return Printable.line(key.stream().map(TableColumn::name).collect(joining(", ")));
    }

    private static Set<String> names(List<TableColumn> columns) {
        return columns.stream().map(TableColumn::name).collect(Collectors.toSet());
    }
}
