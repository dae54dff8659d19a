package dev.joingen.benchmark;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;

/** The table that is looked up, in the PostgreSQL that {@code run} has started. */
public final class Dimension {
    /** The cache and the connections that a generated lookup has by default. */
    public static final int CACHE_ROWS = 100_000;

    public static final Duration CACHE_TTL = Duration.ofMinutes(1);
    public static final int CONNECTIONS = 4;

    private Dimension() {}

    static boolean isThere() {
        return System.getenv("BENCHMARK_DATABASE") != null;
    }

    public static String url() {
        return System.getenv("BENCHMARK_DATABASE");
    }

    static void load() throws SQLException {
        try (Connection connection = DriverManager.getConnection(url());
                Statement statement = connection.createStatement()) {
            statement.execute(
                    "CREATE TABLE dimension AS SELECT k::bigint, k::bigint * 7 AS id, k % 1000 AS amount FROM generate_series(0, "
                            + (Scenario.DIMENSION_ROWS - 1) + ") k");
            statement.execute("ALTER TABLE dimension ADD PRIMARY KEY (k)");
            statement.execute("VACUUM ANALYZE dimension");
        }
    }
}
