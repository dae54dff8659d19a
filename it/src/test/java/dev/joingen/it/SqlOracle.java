package dev.joingen.it;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The same join in H2. */
final class SqlOracle {
    private SqlOracle() {}

    /** The further statements run before the join, when the tables l and r have their windows. */
    static List<String> join(
            RandomJoin join, List<RandomJoin.Row> lefts, List<RandomJoin.Row> rights, String... further)
            throws SQLException {
        List<String> steps = new ArrayList<>(List.of("DELETE FROM r0 WHERE NOT (v IS DISTINCT FROM 9)"));
        steps.addAll(windowed(join));
        steps.addAll(List.of(further));
        return run(lefts, rights, steps, select(join));
    }

    /** Any query over the tables l and r. */
    static List<String> on(List<RandomJoin.Row> lefts, List<RandomJoin.Row> rights, String query) throws SQLException {
        return run(lefts, rights, List.of("ALTER TABLE l0 RENAME TO l", "ALTER TABLE r0 RENAME TO r"), query);
    }

    /** A join of l and r, with the left columns and, unless it is a semi or anti join, the right ones. */
    static String select(String type, String left, String right, String on) {
        if (type.equals("semi") || type.equals("anti")) {
            return "SELECT %s FROM l WHERE %s EXISTS (SELECT 1 FROM r WHERE %s)"
                    .formatted(left, type.equals("anti") ? "NOT" : "", on);
        }
        String select = "SELECT " + left + right;
        // H2 has no FULL JOIN.
        return type.equals("full")
                ? "%s FROM l LEFT JOIN r ON %s UNION ALL %1$s FROM l RIGHT JOIN r ON %2$s WHERE l.id IS NULL"
                        .formatted(select, on)
                : "%s FROM l %s JOIN r ON %s".formatted(select, type, on);
    }

    private static List<String> run(
            List<RandomJoin.Row> lefts, List<RandomJoin.Row> rights, List<String> steps, String query)
            throws SQLException {
        try (Connection database = DriverManager.getConnection("jdbc:h2:mem:");
                Statement statement = database.createStatement()) {
            load(database, "l0", lefts);
            load(database, "r0", rights);
            for (String step : steps) {
                statement.execute(step);
            }
            return query(statement, query);
        }
    }

    static List<String> query(Statement statement, String sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                List<String> values = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    values.add(String.valueOf(result.getString(i)));
                }
                rows.add(String.join(",", values));
            }
        }
        return rows;
    }

    private static void load(Connection database, String table, List<RandomJoin.Row> rows) throws SQLException {
        try (Statement statement = database.createStatement()) {
            statement.execute("CREATE TABLE " + table + " (id INT, k VARCHAR, n INT, d DECIMAL(9,2), v INT, t BIGINT)");
        }
        try (PreparedStatement insert =
                database.prepareStatement("INSERT INTO " + table + " VALUES (?, ?, ?, ?, ?, ?)")) {
            for (RandomJoin.Row row : rows) {
                Object[] values = {row.id(), row.k(), row.n(), row.d(), row.v(), row.t()};
                for (int i = 0; i < values.length; i++) {
                    insert.setObject(i + 1, values[i]);
                }
                insert.execute();
            }
        }
    }

    /** Makes the tables l and r, which have each row once for each of its windows, from ws to we. */
    private static List<String> windowed(RandomJoin join) {
        int a = join.a();
        String bounds = switch (join.kind()) {
            case TUMBLING -> "x * %d + %d AS ws, x * %1$d + %2$d + %1$d AS we".formatted(a, join.c());
            case SLIDING -> "x * %d + %d AS ws, x * %1$d + %2$d + %3$d AS we".formatted(a, join.c(), a + join.b());
            case CUMULATIVE -> "(x - MOD(x + 300, 3)) * %d AS ws, (x + 1) * %1$d AS we".formatted(a);
            case SESSION, INTERVAL -> "";
        };
        if (join.kind() == RandomJoin.Kind.SESSION) {
            return sessions(join);
        }
        return Stream.of("l", "r")
                .map(side -> bounds.isEmpty()
                        ? "CREATE TABLE %s AS SELECT *, 0 AS ws, 0 AS we FROM %1$s0".formatted(side)
                        : "CREATE TABLE %s AS SELECT * FROM %1$s0 JOIN (SELECT %2$s FROM SYSTEM_RANGE(-200, 200)) w ON ws <= t AND t < we"
                                .formatted(side, bounds))
                .toList();
    }

    /** A session begins with each row that is more than the gap after the one before. A NULL key is a row's own. */
    private static List<String> sessions(RandomJoin join) {
        return List.of(
                "CREATE TABLE keyed AS SELECT id, t, COALESCE(%s, 'row ' || id) AS sk FROM l0 l UNION ALL SELECT id, t, COALESCE(%s, 'row ' || id) FROM r0 r"
                        .formatted(join.keyText("l"), join.keyText("r")),
                "CREATE TABLE marked AS SELECT *, CASE WHEN t - LAG(t) OVER (PARTITION BY sk ORDER BY t, id) <= %d THEN 0 ELSE 1 END AS opens FROM keyed"
                        .formatted(join.a()),
                "CREATE TABLE numbered AS SELECT *, SUM(opens) OVER (PARTITION BY sk ORDER BY t, id) AS s FROM marked",
                "CREATE TABLE w AS SELECT id AS wid, MIN(t) OVER (PARTITION BY sk, s) AS ws, MAX(t) OVER (PARTITION BY sk, s) + %d AS we FROM numbered"
                        .formatted(join.a()),
                "CREATE TABLE l AS SELECT * FROM l0 JOIN w ON id = wid",
                "CREATE TABLE r AS SELECT * FROM r0 JOIN w ON id = wid");
    }

    private static String select(RandomJoin join) {
        boolean interval = join.kind() == RandomJoin.Kind.INTERVAL;
        String within =
                join.seed() % 2 == 0 ? "r.t >= l.t + %d AND r.t <= l.t + %d" : "r.t > l.t + %d AND r.t < l.t + %d";
        String on = join.on() + " AND "
                + (interval ? within.formatted(join.c(), join.c() + join.b()) : "l.ws = r.ws AND l.we = r.we");
        String own = join.showsRight() || interval ? "" : ", l.ws, l.we";
        String window = interval ? "" : ", COALESCE(l.ws, r.ws), COALESCE(l.we, r.we)";
        return select(join.type(), "l.id, l.k, l.n, l.t" + own, ", r.id, r.k, r.v + 1" + window, on);
    }
}
