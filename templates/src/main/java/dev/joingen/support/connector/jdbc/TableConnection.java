package dev.joingen.support.connector.jdbc;

import static java.util.stream.Collectors.joining;

import dev.joingen.support.Bytes;
import dev.joingen.support.DataException;
import dev.joingen.support.Printable;
import dev.joingen.support.format.Json;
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
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A connection to a table.
 *
 * @param table as it is written in SQL
 * @param columns those that were asked for, in order
 */
record TableConnection(Connection connection, String table, List<TableColumn> columns) {
    /** A column of the table, with its name as it is and as it is written in SQL. */
    record TableColumn(String name, String sql, int type, String typeName, Dialect dialect) {
        boolean zoned() {
            return type == Types.TIMESTAMP_WITH_TIMEZONE
                    || typeName.equals("timestamptz")
                    || typeName.equals("_timestamptz");
        }

        /** MySQL's {@code TIMESTAMP} is an instant, which it shows in the session's zone. Its {@code DATETIME} has no zone. */
        boolean inSessionZone() {
            return dialect == Dialect.MYSQL && typeName.equals("TIMESTAMP");
        }

        /** A typed plain value as the driver takes it. */
        Object parameter(Object value, ZoneId zone) {
            if (value instanceof Instant time) {
                return zoned()
                        ? time.atOffset(ZoneOffset.UTC)
                        : wallClock(LocalDateTime.ofInstant(time, inSessionZone() ? ZoneOffset.UTC : zone));
            }
            if (value instanceof LocalDateTime time) {
                return zoned() || inSessionZone() ? parameter(time.atZone(zone).toInstant(), zone) : wallClock(time);
            }
            if (value instanceof LocalTime time && dialect == Dialect.MYSQL) {
                return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
            }
            if (value instanceof Map || value instanceof List) {
                return Json.write(value);
            }
            return value instanceof Bytes bytes ? bytes.toByteArray() : value;
        }

        /** MySQL's driver would drop the milliseconds on their way to MariaDB. */
        private Object wallClock(LocalDateTime time) {
            return dialect == Dialect.MYSQL ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time) : time;
        }
    }

    static TableConnection to(JdbcTable<?> source, List<String> columns, Duration timeout) throws SQLException {
        Connection connection = source.connect(timeout);
        try {
            return describe(connection, source, columns, timeout);
        } catch (SQLException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    private static TableConnection describe(
            Connection connection, JdbcTable<?> source, List<String> wanted, Duration timeout) throws SQLException {
        try {
            connection.setNetworkTimeout(Runnable::run, (int) Math.min(Integer.MAX_VALUE, 2 * timeout.toMillis()));
        } catch (SQLFeatureNotSupportedException e) {
            // The statements' own timeout must do.
        }
        String quote = connection.getMetaData().getIdentifierQuoteString();
        UnaryOperator<String> quoted = name -> quoted(name, quote);
        // A name in lower case is folded as the database likes. Any other is taken as it is.
        boolean folds = connection.getMetaData().storesUpperCaseIdentifiers();
        String table = Stream.of(source.tableName().split("\\.", -1))
                .map(part -> part.matches("[a-z_][a-z0-9_]*") && folds ? part : quoted.apply(part))
                .collect(joining("."));
        List<TableColumn> all = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet none = statement.executeQuery("SELECT * FROM " + table + " WHERE 1 = 0")) {
            ResultSetMetaData meta = none.getMetaData();
            for (int i = 1; i <= meta.getColumnCount(); i++) {
                String name = meta.getColumnLabel(i);
                all.add(new TableColumn(
                        name,
                        quoted.apply(name),
                        meta.getColumnType(i),
                        meta.getColumnTypeName(i),
                        Dialect.of(connection)));
            }
        }
        List<TableColumn> columns =
                wanted.stream().map(name -> named(name, all, source)).toList();
        // Only where it is needed, since it also moves what NOW() gives in defaults and views.
        if (columns.stream().anyMatch(TableColumn::inSessionZone)) {
            try (Statement statement = connection.createStatement()) {
                statement.execute("SET time_zone = '+00:00'");
            }
        }
        return new TableConnection(connection, table, columns);
    }

    /** A driver that knows no quotes gives a space for them. */
    static String quoted(String name, String quoteOfDriver) {
        String quote = quoteOfDriver.strip();
        return quote + name.replace(quote, quote + quote) + quote;
    }

    private static TableColumn named(String name, List<TableColumn> all, JdbcTable<?> source) {
        return Stream.concat(
                        all.stream().filter(column -> column.name().equals(name)),
                        all.stream().filter(column -> column.name().equalsIgnoreCase(name)))
                .findFirst()
                .orElseThrow(() -> new DataException(source.address() + " has no column " + Printable.quoted(name)
                        + "; it has "
                        + Printable.line(all.stream().map(TableColumn::name).collect(joining(", ")))));
    }

    PreparedStatement prepare(String sql, Duration timeout) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        statement.setQueryTimeout((int) Math.min(Integer.MAX_VALUE, Math.max(1, timeout.toSeconds())));
        return statement;
    }
}
