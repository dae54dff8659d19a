package dev.joingen.it.join;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.RandomJoin;
import dev.joingen.it.fixture.Seeds;
import dev.joingen.it.fixture.SqlOracle;
import dev.joingen.model.JavaNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random chains of two timed steps, and random temporal joins, with flowing watermarks. The oracle joins step by step. A
 * row that was late for the second step would fail the job.
 */
class TimedChainPropertyTest {
    private static final List<String> STOCK = List.of("union", "cogroup", "sql", "interval-join");

    /** A seed whose first step sorts its inputs, and has rows with one key and one time. */
    private static final int TIES_IN_AN_OUTER_INTERVAL_ON_SQL = 84;

    /** Of the second step, a temporal one takes only the type and a length. */
    private record Case(int seed, RandomJoin first, RandomJoin second, boolean temporal, boolean ofRight) {
        static Case of(int seed) {
            Random random = new Random(seed * 104_729L);
            RandomJoin drawn = RandomJoin.of(random.nextInt(10_000) * 5 + seed % 5);
            RandomJoin first =
                    new RandomJoin(drawn.seed(), drawn.kind(), drawn.type(), drawn.a(), drawn.b(), drawn.c(), 0, 0);
            RandomJoin other = RandomJoin.of(random.nextInt(10_000));
            int shape = seed / 5 % 4;
            boolean windows = first.kind() != RandomJoin.Kind.INTERVAL;
            RandomJoin bound = shape == 0 && windows && first.kind() != RandomJoin.Kind.SESSION ? first : other;
            RandomJoin.Kind kind =
                    bound.equals(first) || (shape == 0 && !windows) ? bound.kind() : RandomJoin.Kind.INTERVAL;
            String type = shape == 1 && other.type().matches("right|full") ? "left" : other.type();
            RandomJoin second = new RandomJoin(bound.seed(), kind, type, bound.a(), bound.b(), bound.c(), 0, 0);
            return new Case(seed, first, second, shape == 1, shape == 2 && first.showsRight());
        }

        boolean sharesWindow() {
            return !temporal && first.kind() != RandomJoin.Kind.INTERVAL && second.kind() != RandomJoin.Kind.INTERVAL;
        }

        List<String> strategies() {
            boolean keepsTime = first.kind() != RandomJoin.Kind.SESSION;
            List<String> stock = STOCK.stream()
                    .filter(strategy -> keepsTime && first.runsOn(strategy))
                    .toList();
            List<String> chosen = sharesWindow() || stock.isEmpty()
                    ? stock
                    : List.of(temporal && stock.contains("sql") ? "sql" : stock.get(seed % stock.size()));
            return Stream.concat(Stream.of("native"), chosen.stream()).toList();
        }

        String spec(String strategy) {
            boolean runs = temporal ? strategy.equals("sql") && second.showsRight() : second.runsOn(strategy);
            String bound = temporal
                    ? "temporal: {max_age: %dms}".formatted(2 * second.b())
                    : second.bound().replace("}", ofRight ? ", of: r}" : "}");
            return """
                    inputs:
                      l: &input
                        fields: {id: int, k: string, v: int, t: {type: timestamp, format: epoch-millis}}
                        time: {field: t, delay: 400ms}
                        source: {file: '${dir}/0.jsonl'}
                      r: {<<: *input, filter: v IS DISTINCT FROM 9, source: {file: '${dir}/1.jsonl'}}
                      c: {<<: *input, filter: v IS DISTINCT FROM 9, time: {field: t, delay: %s}, source: {file: '${dir}/2.jsonl'}}
                    join:
                      - {type: %s, left: l, right: r, keys: [k], %s, strategy: %s}
                      - {type: %s, right: c, keys: {l.k: k}, %s, strategy: %s}
                    output:
                      select: [l.id, %s AS r_id, %s AS c_id]
                      sink: {file: '${dir}/rows'}
                    late: {file: '${dir}/late'}
                    """.formatted(
                            temporal ? "1s" : "400ms",
                            first.type(),
                            first.bound(),
                            strategy,
                            second.type(),
                            bound,
                            runs ? strategy : "native",
                            first.showsRight() ? "r.id" : "CAST(NULL AS INT)",
                            second.showsRight() ? "c.id" : "CAST(NULL AS INT)");
        }
    }

    static Stream<Arguments> cases() {
        return IntStream.concat(Seeds.of(7), IntStream.of(TIES_IN_AN_OUTER_INTERVAL_ON_SQL))
                .distinct()
                .mapToObj(Case::of)
                .flatMap(test -> test.strategies().stream()
                        .map(strategy ->
                                Arguments.of("Chain" + test.seed() + JavaNames.upperCamel(strategy), test, strategy)));
    }

    @BeforeAll
    static void compile() throws IOException {
        Build.compile(cases().map(Arguments::get)
                .collect(Collectors.toMap(one -> (String) one[0], one -> ((Case) one[1]).spec((String) one[2]))));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theResultIsTheSqlJoinLessTheLateRows(String name, Case test, String strategy, @TempDir Path dir)
            throws Exception {
        for (int side = 0; side < 3; side++) {
            Files.write(
                    dir.resolve(side + ".jsonl"),
                    test.first().rows(side).stream().map(RandomJoin.Row::json).toList());
        }
        Jobs.run(name, dir, "--as-stream", "--parallelism", "2", "--conf", "execution.buffer-timeout.interval=0");
        Set<Integer> late = Jobs.rows(dir.resolve("late")).stream()
                .map(report -> report.at("/row/id").asInt())
                .collect(Collectors.toSet());
        List<List<RandomJoin.Row>> inputs = IntStream.range(0, 3)
                .mapToObj(side -> test.first().rows(side).stream()
                        .filter(row -> !late.contains(row.id()))
                        .toList())
                .toList();
        List<JsonNode> rows = Jobs.rows(dir.resolve("rows"));
        assertThat(rows.stream().map(RandomJoin::shown))
                .as(test.spec(strategy))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(expected(test, inputs));
    }

    /** A held-back watermark is nearly the least number there is, and a stock operator subtracts its delay from it. */
    @Test
    void aHeldBackWatermarkDoesNotWrapAroundInSql(@TempDir Path dir) throws Exception {
        RandomJoin step = new RandomJoin(0, RandomJoin.Kind.INTERVAL, "inner", 100, 600, -300, 0, 0);
        Case test = new Case(0, step, step, false, false);
        Build.compile(Map.of("HeldBackChain", test.spec("sql")));
        List<List<RandomJoin.Row>> inputs =
                IntStream.range(0, 3).mapToObj(step::rows).toList();
        for (int side = 0; side < 3; side++) {
            // Rows that the job must read, and that pair with nothing, give the watermark time to be sent first.
            Stream<String> padding = Stream.generate(() -> "{\"t\":0}").limit(20_000);
            Files.write(
                    dir.resolve(side + ".jsonl"),
                    Stream.concat(padding, inputs.get(side).stream().map(RandomJoin.Row::json))
                            .toList());
        }
        Jobs.run("HeldBackChain", dir, "--conf", "pipeline.auto-watermark-interval=1ms");
        assertThat(Jobs.rows(dir.resolve("rows")).stream().map(RandomJoin::shown))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(expected(test, inputs));
    }

    /** The first step's results become rows whose negative id gives their place in a list, and whose n and v are their window. */
    private static List<String> expected(Case test, List<List<RandomJoin.Row>> inputs) throws SQLException {
        Map<String, RandomJoin.Row> byId =
                inputs.stream().flatMap(List::stream).collect(Collectors.toMap(row -> "" + row.id(), row -> row));
        List<String> ids = new ArrayList<>();
        List<RandomJoin.Row> between = new ArrayList<>();
        for (String result : SqlOracle.join(test.first(), inputs.get(0), inputs.get(1))) {
            String[] columns = result.split(",", -1);
            String rightId = test.first().showsRight() ? columns[4] : "null";
            RandomJoin.Row left = byId.get(columns[0]);
            RandomJoin.Row timed = test.ofRight() ? byId.get(rightId) : left != null ? left : byId.get(rightId);
            Integer start = test.sharesWindow() ? Integer.valueOf(columns[columns.length - 2]) : null;
            Integer end = test.sharesWindow() ? Integer.valueOf(columns[columns.length - 1]) : null;
            between.add(new RandomJoin.Row(
                    -1 - ids.size(),
                    left == null || timed == null ? null : left.k(),
                    start,
                    end,
                    timed == null ? 0 : timed.t()));
            ids.add(columns[0] + "," + rightId);
        }
        return secondStep(test, between, inputs.get(2)).stream()
                .map(result -> result.split(",", -1))
                .map(columns -> (columns[0].equals("null") ? "null,null" : ids.get(-1 - Integer.parseInt(columns[0])))
                        + "," + (test.second().showsRight() ? columns[4] : "null"))
                .toList();
    }

    private static List<String> secondStep(Case test, List<RandomJoin.Row> lefts, List<RandomJoin.Row> rights)
            throws SQLException {
        RandomJoin step = test.second();
        if (!test.temporal()) {
            return test.sharesWindow()
                    ? SqlOracle.join(step, lefts, rights, "DELETE FROM l WHERE ws <> n OR we <> v")
                    : SqlOracle.join(step, lefts, rights);
        }
        String newest =
                "r.id = (SELECT id FROM r x WHERE x.k = l.k AND x.t <= l.t AND x.v IS DISTINCT FROM 9 ORDER BY t DESC, id DESC LIMIT 1)";
        return SqlOracle.on(
                lefts,
                rights,
                SqlOracle.select(step.type(), "l.id, 0, 0, 0", ", r.id", newest + " AND l.t - r.t <= " + 2 * step.b()));
    }
}
