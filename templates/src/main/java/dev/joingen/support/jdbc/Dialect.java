package dev.joingen.support.jdbc;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** How a database replaces the row that has a key. */
enum Dialect {
    POSTGRESQL,
    MYSQL,
    /** Any other: the row is deleted and then inserted, in one transaction. */
    STANDARD;

    static Dialect of(Connection connection) throws SQLException {
        return switch (connection.getMetaData().getDatabaseProductName()) {
            case "PostgreSQL" -> POSTGRESQL;
            case "MySQL", "MariaDB" -> MYSQL;
            default -> STANDARD;
        };
    }

    /** With a key, and unless the dialect is the standard one, it replaces. */
    String insert(Connected table, List<Connected.TableColumn> key) {
        List<Connected.TableColumn> columns = table.columns();
        String insert = "INSERT INTO " + table.table() + " (" + each(columns, sql -> sql, ", ") + ") VALUES ("
                + each(columns, sql -> "?", ", ") + ")";
        List<Connected.TableColumn> others =
                columns.stream().filter(column -> !key.contains(column)).toList();
        List<Connected.TableColumn> set = others.isEmpty() ? key : others;
        return switch (key.isEmpty() ? STANDARD : this) {
            case POSTGRESQL ->
                insert + " ON CONFLICT (" + each(key, sql -> sql, ", ") + ") DO UPDATE SET "
                        + each(set, sql -> sql + " = EXCLUDED." + sql, ", ");
            case MYSQL -> insert + " ON DUPLICATE KEY UPDATE " + each(set, sql -> sql + " = VALUES(" + sql + ")", ", ");
            case STANDARD -> insert;
        };
    }

    static String delete(Connected table, List<Connected.TableColumn> key) {
        return "DELETE FROM " + table.table() + " WHERE " + each(key, sql -> sql + " = ?", " AND ");
    }

    /** MySQL's statement does not name the key, and without an index on it would add a row for each update. */
    boolean lacksIndex(Connected table, List<Connected.TableColumn> key) throws SQLException {
        if (this != MYSQL) {
            return false;
        }
        Map<String, Set<String>> indexes = new HashMap<>();
        try (Statement statement = table.connection().createStatement();
                ResultSet parts =
                        statement.executeQuery("SHOW INDEX FROM " + table.table() + " WHERE Non_unique = 0")) {
            while (parts.next()) {
                indexes.computeIfAbsent(parts.getString("Key_name"), name -> new HashSet<>())
                        .add(parts.getString("Column_name"));
            }
        }
        return !indexes.containsValue(
                key.stream().map(Connected.TableColumn::name).collect(Collectors.toSet()));
    }

    private static String each(List<Connected.TableColumn> columns, UnaryOperator<String> part, String between) {
        return columns.stream().map(Connected.TableColumn::sql).map(part).collect(joining(between));
    }
}
