package dev.joingen.support.connector.jdbc;

import java.sql.Connection;
import java.sql.SQLException;

/** The databases that need SQL or conversions of their own. */
enum Dialect {
    POSTGRESQL,
    MYSQL,
    STANDARD;

    static Dialect of(Connection connection) throws SQLException {
        return switch (connection.getMetaData().getDatabaseProductName()) {
            case "PostgreSQL" -> POSTGRESQL;
            case "MySQL", "MariaDB" -> MYSQL;
            default -> STANDARD;
        };
    }
}
