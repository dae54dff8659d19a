package dev.joingen.it;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;

/** A login to one of the tests' databases. */
record Database(String url, String user, String password) {
    /** These flags, and the parameters {@code url}, {@code user} and {@code password}. */
    String[] flags(String... more) {
        return Stream.concat(
                        Stream.of(
                                "--param", "url=" + url, "--param", "user=" + user, "--param", "password=" + password),
                        Stream.of(more))
                .toArray(String[]::new);
    }

    void execute(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url, user, password);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Each row's values, with commas between them. */
    List<String> query(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url, user, password);
                Statement statement = connection.createStatement()) {
            return SqlOracle.query(statement, sql);
        }
    }
}
