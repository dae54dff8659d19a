package dev.joingen.it.block;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.Changelog;
import dev.joingen.it.fixture.LocalCluster;
import dev.joingen.it.fixture.RandomJoin;
import dev.joingen.it.fixture.Release;
import dev.joingen.it.fixture.Seeds;
import dev.joingen.it.fixture.SqlOracle;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random blocks over random joins and changelogs give the SQL oracle's rows. Each job is stopped halfway with a savepoint, and goes on at
 * another parallelism on the other state backend. Most have so small a buffer that their groups move in and out of the backend.
 */
class BlockPropertyTest {
    private static final String SPEC = """
    inputs:
      l: {fields: &fields {id: int, k: string, n: int, v: int, t: {type: timestamp, format: epoch-millis}}, %s}
      r: {fields: *fields, filter: v IS DISTINCT FROM 9, %s}
    rejects: print
    job: {checkpoints: {dir: '${dir}/checkpoints', every: 1h}}
    """;
    private static final String TIMED_INPUT =
            "time: {field: t, delay: 700ms}, source: {file: '${dir}/%s', watch: 50ms}";
    private static final String TIMED = SPEC.formatted(TIMED_INPUT.formatted("l"), TIMED_INPUT.formatted("r"));
    private static final String CHANGING_INPUT =
            "primary_key: [id], source: {file: '${dir}/%s', watch: 50ms, format: debezium-json}";

    private static LocalCluster cluster;

    @TempDir
    Path dir;

    @BeforeAll
    static void start() throws Exception {
        cluster = new LocalCluster();
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    static IntStream fiveSeeds() {
        return Seeds.of(5);
    }

    static IntStream threeSeeds() {
        return Seeds.of(3);
    }

    /** Its key is k alone, and it has no condition. */
    private static RandomJoin join(RandomJoin.Kind kind, String type, int seed) {
        RandomJoin drawn = RandomJoin.of(seed);
        return new RandomJoin(2 * seed, kind, type, drawn.a(), drawn.b(), drawn.c(), 0, 0);
    }

    private static RandomJoin.Kind kind(int index) {
        return List.of(RandomJoin.Kind.values()).get(index % 5);
    }

    private static String step(RandomJoin join, String strategy) {
        return "{type: %s, left: l, right: r, keys: [k], %s, strategy: %s}"
                .formatted(join.type(), join.bound(), strategy);
    }

    @ParameterizedTest
    @MethodSource("fiveSeeds")
    void inWindowsOfItsOwn(int seed) throws Exception {
        RandomJoin join = join(
                seed % 2 == 0 ? RandomJoin.Kind.INTERVAL : kind(seed / 2), RandomJoin.TYPES.get((seed + 1) % 4), seed);
        RandomBlock block = new RandomBlock(seed, join(kind(seed % 4), "", seed + 100), false);
        String strategy = seed % 5 == 2 && join.runsOn("sql") ? "sql" : "native";
        String spec = TIMED
                + "views: {pairs: {join: %s, select: [l.id, l.k, l.n, r.v]}}\noutput:\n  from: pairs\n"
                        .formatted(step(join, strategy))
                + block.spec();
        // A row that the block's where drops joins no session.
        List<RandomJoin.Row> pairs =
                pairs(join).map(Pair::row).filter(RandomBlock::keeps).toList();
        assertThat(run(spec, seed, join))
                .as(spec)
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(SqlOracle.inWindows(block.windows(), pairs, block.query()));
    }

    @ParameterizedTest
    @MethodSource("threeSeeds")
    void inTheWindowsOfItsJoin(int seed) throws Exception {
        RandomJoin join = join(kind((seed + 1) % 4), RandomJoin.TYPES.get((seed + 3) % 4), seed);
        RandomBlock block = new RandomBlock(seed, null, true);
        String strategy = List.of("native", "cogroup", "native", "union").get(seed % 4);
        String spec = TIMED
                + "views: {pairs: {join: %s, select: [l.id, l.k, l.n, r.v, window_start, window_end]}}\noutput:\n  from: pairs\n"
                        .formatted(step(join, strategy))
                + block.spec();
        List<String> expected = new ArrayList<>();
        for (Map.Entry<String, List<Pair>> window :
                pairs(join).collect(Collectors.groupingBy(Pair::window)).entrySet()) {
            String query = "WITH rows_of_window AS (SELECT *, %s FROM l) "
                            .formatted(window.getKey().replace(",", " AS ws, ") + " AS we")
                    + block.query().replace("FROM l WHERE", "FROM rows_of_window WHERE");
            expected.addAll(
                    SqlOracle.on(window.getValue().stream().map(Pair::row).toList(), List.of(), query));
        }
        assertThat(run(spec, seed, join)).as(spec).isNotEmpty().containsExactlyInAnyOrderElementsOf(expected);
    }

    @ParameterizedTest
    @MethodSource("threeSeeds")
    void forEachLeftRow(int seed) throws Exception {
        RandomJoin join = join(
                seed % 3 < 2 ? RandomJoin.Kind.INTERVAL : kind(seed / 3 + 1),
                RandomJoin.TYPES.get((seed + 1) % 2),
                seed);
        boolean windows = join.kind() != RandomJoin.Kind.INTERVAL;
        String spec = TIMED + """
      join: %s
      output:
        where: r.v IS DISTINCT FROM 1
        group: {each: l}
        select: [l.id, %s COUNT(*) n, SUM(r.v) total, COUNT(DISTINCT r.v) kinds, MAX(r.v) most]
      """.formatted(step(join, "native"), windows ? "window_start, window_end," : "");
        List<String> expected = new ArrayList<>();
        for (Map.Entry<String, List<Pair>> window :
                pairs(join).collect(Collectors.groupingBy(Pair::window)).entrySet()) {
            expected.addAll(SqlOracle.on(
                    window.getValue().stream().map(Pair::row).toList(),
                    List.of(),
                    "SELECT id, %s COUNT(*), SUM(v), COUNT(DISTINCT v), MAX(v) FROM l WHERE v IS DISTINCT FROM 1 GROUP BY id"
                            .formatted(windows ? window.getKey() + "," : "")));
        }
        assertThat(run(spec, seed, join)).as(spec).isNotEmpty().containsExactlyInAnyOrderElementsOf(expected);
    }

    /** The second step has other windows, and reads the right input again. The oracle joins the first step's results like an input. */
    @ParameterizedTest
    @MethodSource("threeSeeds")
    void aChainOfUnequalWindows(int seed) throws Exception {
        RandomJoin first = join(kind((seed + 3) % 4), "left", seed);
        RandomJoin second = join(kind(List.of(3, 0, 3, 1).get(seed % 4)), "inner", seed + 100);
        String spec =
                TIMED + """
        join:
          - %s
          - {right: r AS again, keys: {l.k: k}, %s, strategy: %s}
        output: {select: [l.id, r.v, again.id AS again, window_start, window_end]}
        """.formatted(step(first, "native"), second.bound(), seed % 3 == 1 ? "cogroup" : "native");
        List<Pair> pairs = pairs(first).toList();
        List<RandomJoin.Row> numbered = IntStream.range(0, pairs.size())
                .mapToObj(i -> {
                    RandomJoin.Row row = pairs.get(i).row();
                    return new RandomJoin.Row(
                            -1 - i, row.k().equals("null") ? null : row.k(), row.n(), row.v(), row.t());
                })
                .toList();
        List<String> expected = SqlOracle.join(second, numbered, first.rows(1)).stream()
                .map(result -> result.split(",", -1))
                .map(columns -> {
                    RandomJoin.Row row =
                            pairs.get(-1 - Integer.parseInt(columns[0])).row();
                    return String.join(",", "" + row.id(), "" + row.v(), columns[4], columns[7], columns[8]);
                })
                .toList();
        assertThat(run(spec, seed, first)).as(spec).isNotEmpty().containsExactlyInAnyOrderElementsOf(expected);
    }

    /** The frames are a range, some rows, and all rows so far, in turn. */
    @ParameterizedTest
    @MethodSource("fiveSeeds")
    void overFrames(int seed) throws Exception {
        RandomJoin join =
                join(seed % 2 == 0 ? RandomJoin.Kind.INTERVAL : kind(seed / 2), RandomJoin.TYPES.get(seed % 4), seed);
        int length = 1 + new Random(seed * 7919L).nextInt(9);
        String frame = List.of("range: " + 100 * length + "ms, ", "rows: " + length + ", ", "")
                .get(seed % 3);
        String spec = TIMED + """
        views: {pairs: {join: %s, select: [l.id, l.k, l.n, r.v]}}
        output:
          from: pairs
          over: {by: [k], %sorder: [id DESC, v, n], ttl: 1d}
          select: [id, v, COUNT(*) a, SUM(v) b, MIN(v) c, COUNT(DISTINCT v) d, LAST_VALUE(v) e, LAG(v) f, 'LAG(n, 3, v) g', ROW_NUMBER() h]
        """.formatted(step(join, seed % 5 == 4 && join.runsOn("sql") ? "sql" : "native"), frame);
        String inFrame = List.of(
                        "o.t BETWEEN r.t - " + 100 * length + " AND r.t",
                        "o.place BETWEEN r.place - " + (length - 1) + " AND r.place",
                        "o.place <= r.place")
                .get(seed % 3);
        String query = """
        WITH numbered AS (SELECT *, ROW_NUMBER() OVER w AS place, LAG(v) OVER w AS f, LAG(n, 3) OVER w AS g FROM l
          WINDOW w AS (PARTITION BY k ORDER BY t, id DESC, v NULLS FIRST, n NULLS FIRST))
        SELECT NULLIF(r.id, -1), r.v, COUNT(*), SUM(o.v), MIN(o.v), COUNT(DISTINCT o.v), MOD(MAX(o.place * 100 + o.v), 100),
          r.f, CASE WHEN r.place > 3 THEN r.g ELSE r.v END, r.place
        FROM numbered r JOIN numbered o ON o.k = r.k AND %s GROUP BY r.k, r.place, r.id, r.v, r.f, r.g
        """.formatted(inFrame);
        assertThat(run(spec, seed, join))
                .as(spec)
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(
                        SqlOracle.on(pairs(join).map(Pair::row).toList(), List.of(), query));
    }

    @ParameterizedTest
    @MethodSource("threeSeeds")
    void overAUnion(int seed) throws Exception {
        RandomJoin rows = join(RandomJoin.Kind.INTERVAL, "inner", seed);
        RandomBlock block = new RandomBlock(seed, join(kind(seed % 4), "", seed + 100), false);
        String spec = TIMED + "output:\n  union: [l, r, l]\n" + block.spec();
        List<RandomJoin.Row> all = Stream.of(
                        rows.rows(0).stream(),
                        rows.rows(1).stream().filter(row -> !Objects.equals(row.v(), 9)),
                        rows.rows(0).stream())
                .flatMap(some -> some)
                .map(row -> new RandomJoin.Row(row.id(), String.valueOf(row.k()), row.n(), row.v(), row.t()))
                .filter(RandomBlock::keeps)
                .toList();
        assertThat(run(spec, seed, rows))
                .as(spec)
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(SqlOracle.inWindows(block.windows(), all, block.query()));
    }

    @ParameterizedTest
    @MethodSource("threeSeeds")
    void overAUnionThatChanges(int seed) throws Exception {
        Random random = new Random(seed * 7919L);
        Map<Integer, RandomJoin.Row> lefts = new HashMap<>();
        List<String> leftEvents = changes(random, lefts);
        List<RandomJoin.Row> rights = RandomJoin.of(seed).rows(1);
        RandomBlock block = new RandomBlock(seed, null, false);
        String spec = SPEC.formatted(CHANGING_INPUT.formatted("l"), TIMED_INPUT.formatted("r"))
                + "output:\n  union: [r, l]\n" + block.spec();
        String query =
                "WITH merged AS (SELECT id, COALESCE(k, 'null') AS k, n, v FROM (SELECT * FROM l UNION ALL SELECT * FROM r WHERE v IS DISTINCT FROM 9)) "
                        + block.query().replace("FROM l WHERE", "FROM merged WHERE");
        assertThat(run(
                        spec,
                        seed,
                        leftEvents,
                        rights.stream().map(RandomJoin.Row::json).toList()))
                .as(spec)
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(SqlOracle.on(List.copyOf(lefts.values()), rights, query));
    }

    /** The left input is read twice: by the join, and by a view that the join has on its right. */
    @ParameterizedTest
    @MethodSource("threeSeeds")
    void overAChangelog(int seed) throws Exception {
        Random random = new Random(seed * 7919L);
        Map<Integer, RandomJoin.Row> lefts = new HashMap<>();
        Map<Integer, RandomJoin.Row> rights = new HashMap<>();
        List<String> leftEvents = changes(random, lefts);
        List<String> rightEvents = changes(random, rights);
        RandomBlock block = new RandomBlock(seed, null, false);
        String spec = SPEC.formatted(CHANGING_INPUT.formatted("l"), CHANGING_INPUT.formatted("r"))
                + """
      views:
        sizes: {from: l, group: {by: [k], ttl: forever}, select: [k AS size_k, COUNT(*) AS size]}
        pairs:
          join:
            - {type: left, left: l, right: r, keys: [n], unbounded: {ttl: forever}, strategy: %s}
            - {type: left, right: sizes, keys: {l.k: size_k}, unbounded: {ttl: forever}}
          select: [l.id, l.k, CAST(size AS INT) AS n, r.v]
      output:
        from: pairs
      """.formatted(seed % 2 == 0 ? "native" : "sql")
                + block.spec();
        String query =
                "WITH pairs AS (SELECT l.id, COALESCE(l.k, 'null') AS k, NULLIF((SELECT CAST(COUNT(*) AS INT) FROM l same WHERE same.k = l.k), 0) AS n, r.v FROM l LEFT JOIN r ON l.n = r.n AND r.v IS DISTINCT FROM 9) "
                        + block.query().replace("FROM l WHERE", "FROM pairs WHERE");
        assertThat(run(spec, seed, leftEvents, rightEvents))
                .as(spec)
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(
                        SqlOracle.on(List.copyOf(lefts.values()), List.copyOf(rights.values()), query));
    }

    /** Debezium's events, which leave the table as it is afterwards. */
    private static List<String> changes(Random random, Map<Integer, RandomJoin.Row> table) {
        List<String> events = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            RandomJoin.Row row = new RandomJoin.Row(
                    random.nextInt(30),
                    random.nextInt(8) == 0 ? null : "k" + random.nextInt(5),
                    random.nextInt(12),
                    random.nextInt(6) == 0 ? null : random.nextInt(10),
                    0);
            boolean deletes = random.nextInt(3) == 0;
            table.compute(row.id(), (id, old) -> deletes ? null : row);
            events.add(
                    deletes
                            ? "{\"op\":\"d\",\"before\":{\"id\":" + row.id() + "}}"
                            : "{\"op\":\"u\",\"after\":" + row.json() + "}");
        }
        return events;
    }

    /**
     * A result of the join, as the left row's id, k and n with the right row's v, at the time of its first row that is present. A missing left row has the id -1.
     *
     * @param window its start and end, or empty
     */
    private record Pair(RandomJoin.Row row, String window) {}

    private static Stream<Pair> pairs(RandomJoin join) throws SQLException {
        Map<String, RandomJoin.Row> byId = Stream.concat(join.rows(0).stream(), join.rows(1).stream())
                .collect(Collectors.toMap(row -> "" + row.id(), row -> row));
        return SqlOracle.join(join, join.rows(0), join.rows(1)).stream()
                .map(result -> result.split(",", -1))
                .map(columns -> {
                    RandomJoin.Row left = byId.get(columns[0]);
                    RandomJoin.Row right = byId.get(columns[4]);
                    return new Pair(
                            new RandomJoin.Row(
                                    left == null ? -1 : left.id(),
                                    columns[1],
                                    left == null ? null : left.n(),
                                    right == null ? null : right.v(),
                                    (left != null ? left : right).t()),
                            columns.length > 7 ? columns[7] + "," + columns[8] : "");
                });
    }

    private List<String> run(String spec, int seed, RandomJoin join) throws Exception {
        return run(
                spec,
                seed,
                join.rows(0).stream().map(RandomJoin.Row::json).toList(),
                join.rows(1).stream().map(RandomJoin.Row::json).toList());
    }

    /** The output's rows, with a changelog applied and times in milliseconds. */
    private List<String> run(String spec, int seed, List<String> lefts, List<String> rights) throws Exception {
        Release release = Release.of(spec);
        int half = Math.min(lefts.size(), rights.size()) / 2;
        List<String> backends = seed % 2 == 0 ? List.of("rocksdb", "hashmap") : List.of("hashmap", "rocksdb");
        String buffer = "--conf=joingen.buffer-size="
                + List.of("1b", "6kb", "1mb", "20kb").get(seed % 4);
        Release.Run before = release.run(
                cluster,
                dir,
                lefts.subList(0, half),
                rights.subList(0, half),
                false,
                buffer,
                "--conf=state.backend.type=" + backends.get(0));
        Release.Run after = release.run(
                cluster,
                dir,
                lefts.subList(half, lefts.size()),
                rights.subList(half, rights.size()),
                true,
                buffer,
                "--conf=state.backend.type=" + backends.get(1),
                "--restore",
                before.savepoint(),
                "--parallelism",
                "2");
        return Changelog.applied(
                Stream.concat(before.rows().stream(), after.rows().stream()).toList());
    }
}
