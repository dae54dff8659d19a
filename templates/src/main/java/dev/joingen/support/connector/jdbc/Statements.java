package dev.joingen.support.connector.jdbc;

import static java.util.stream.Collectors.joining;

import dev.joingen.support.connector.jdbc.TableConnection.TableColumn;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The SQL that applies a batch of changes to a table. Each statement runs for the whole batch before the next. */
final class Statements {
    /** Which of a batch's changes a statement is for. */
    enum For {
        ALL,
        DELETIONS,
        ROWS
    }

    /** A statement, with the column of each of its parameters. */
    record Write(String sql, List<TableColumn> parameters, For changes) {}

    private final TableConnection table;
    private final List<TableColumn> key;
    private final List<TableColumn> updated;

    /** Without a key, rows are only inserted. */
    Statements(TableConnection table, List<TableColumn> key) {
        List<TableColumn> others =
                table.columns().stream().filter(column -> !key.contains(column)).toList();
        this.table = table;
        this.key = key;
        this.updated = others.isEmpty() ? key : others;
    }

    List<Write> append() {
        return List.of(insert(""));
    }

    /** For any database. */
    List<Write> deleteThenInsert() {
        return List.of(delete(For.ALL), insert(""));
    }

    /** For PostgreSQL. */
    List<Write> onConflict() {
        return List.of(
                delete(For.DELETIONS),
                insert(" ON CONFLICT (" + each(key, sql -> sql, ", ") + ") DO UPDATE SET "
                        + each(updated, sql -> sql + " = EXCLUDED." + sql, ", ")));
    }

    /** For MySQL. The statement does not name the key: it overwrites the row that any unique index finds. */
    List<Write> onDuplicateKey() {
        return List.of(
                delete(For.DELETIONS),
                insert(" ON DUPLICATE KEY UPDATE " + each(updated, sql -> sql + " = VALUES(" + sql + ")", ", ")));
    }

    /** For MySQL, where another unique index could find another key's row. Here, such a clash is an error. */
    List<Write> updateThenInsert() {
        String update = "UPDATE " + table.table() + " SET " + each(updated, sql -> sql + " = ?", ", ") + whereKey();
        String insert = into() + " SELECT " + each(table.columns(), sql -> "?", ", ")
                + " FROM DUAL WHERE NOT EXISTS (SELECT 1 FROM " + table.table() + whereKey() + ")";
        return List.of(
                delete(For.DELETIONS),
                new Write(update, andKey(updated), For.ROWS),
                new Write(insert, andKey(table.columns()), For.ROWS));
    }

    private Write insert(String onClash) {
        return new Write(
                into() + " VALUES (" + each(table.columns(), sql -> "?", ", ") + ")" + onClash,
                table.columns(),
                For.ROWS);
    }

    private Write delete(For changes) {
        return new Write("DELETE FROM " + table.table() + whereKey(), key, changes);
    }

    private String into() {
        return "INSERT INTO " + table.table() + " (" + each(table.columns(), sql -> sql, ", ") + ")";
    }

    private String whereKey() {
        return " WHERE " + each(key, sql -> sql + " = ?", " AND ");
    }

    private List<TableColumn> andKey(List<TableColumn> columns) {
        return Stream.concat(columns.stream(), key.stream()).toList();
    }

    private static String each(List<TableColumn> columns, UnaryOperator<String> part, String between) {
        return columns.stream().map(TableColumn::sql).map(part).collect(joining(between));
    }
}
