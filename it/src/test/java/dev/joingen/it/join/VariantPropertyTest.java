package dev.joingen.it.join;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Changelog;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.RandomJoin;
import dev.joingen.it.fixture.Seeds;
import dev.joingen.it.fixture.SqlOracle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Joins without keys or with {@code nulls} or {@code emit}, and lookups of changing rows, on random rows against the oracle. */
class VariantPropertyTest {
    private static final String INTERVAL = "interval: {from: -200ms, to: 300ms}";
    private static final String WITHIN = " AND r.t BETWEEN l.t - 200 AND l.t + 300";
    private static final String SAME = "l.k IS NOT DISTINCT FROM r.k AND l.n IS NOT DISTINCT FROM r.n";
    private static final String RANGE = "l.v BETWEEN r.v AND r.v + r.n";

    /**
     * One join.
     *
     * @param changing the inputs that have a primary key
     * @param on in the oracle's SQL
     */
    private record Case(String name, String changing, String type, String step, String on) {
        boolean showsRight() {
            return !type.matches("semi|anti");
        }

        String spec() {
            String input = """
                      %s:
                        fields: {id: int, k: string, n: int, v: int, t: {type: timestamp, format: epoch-millis}}
                        filter: v IS DISTINCT FROM 9
                        source: {file: '${dir}/%1$s.jsonl'}
                        %s
                    """;
            return Stream.of("l", "r")
                            .map(side -> input.formatted(
                                    side,
                                    changing.contains(side) ? "primary_key: [id]" : "time: {field: t, delay: 1s}"))
                            .collect(joining("", "inputs:\n", ""))
                    + "join: {type: %s, left: l, right: r, %s}\n".formatted(type, step)
                    + "output: {select: [l.id, l.k, l.n%s], sink: {file: '${dir}/rows'}}\n"
                            .formatted(showsRight() ? ", r.id AS r_id, r.v" : "");
        }

        @Override
        public String toString() {
            return name;
        }
    }

    static Stream<Case> cases() {
        // Each type of key has a value that stands in for NULL.
        String everyType = "keys: [k, n, 'CAST(k AS BYTES)', 'n > 0', 'CAST(n AS DECIMAL(4,1))', 'CAST(n AS SMALLINT)',"
                + " 'CAST(TO_TIMESTAMP_LTZ(n, 3) AS DATE)', 'TO_TIMESTAMP_LTZ(n, 3)']";
        return Stream.of(
                new Case("NullsInterval", "", "full", "keys: [k, n], nulls: match, " + INTERVAL, SAME + WITHIN),
                new Case(
                        "NullsOfEveryType",
                        "r",
                        "anti",
                        everyType + ", nulls: match, condition: l.v = r.v, unbounded: {ttl: forever}",
                        SAME + " AND l.v = r.v"),
                new Case("KeylessInterval", "", "right", "condition: l.v < r.v, " + INTERVAL, "l.v < r.v" + WITHIN),
                new Case(
                        "EarlyFull",
                        "",
                        "full",
                        "keys: [k], condition: l.v < r.v, emit: early, " + INTERVAL,
                        "l.k = r.k AND l.v < r.v" + WITHIN),
                new Case(
                        "AppendedSemi",
                        "",
                        "semi",
                        "keys: [k, v], emit: append, unbounded: {ttl: 1d}",
                        "l.k = r.k AND l.v = r.v"),
                new Case(
                        "RangesInAFile",
                        "",
                        "left",
                        "condition: " + RANGE + " AND l.k <> r.k, lookup: {}",
                        RANGE + " AND l.k <> r.k"),
                new Case("ChangingRanges", "r", "inner", "condition: " + RANGE + ", lookup: {}", RANGE),
                new Case(
                        "ChangingBoth",
                        "lr",
                        "left",
                        "keys: [k], condition: l.v <= r.v, lookup: {}",
                        "l.k = r.k AND l.v <= r.v"),
                new Case(
                        "ChangingBroadcast",
                        "lr",
                        "anti",
                        "keys: [k, v], lookup: {broadcast: true}",
                        "l.k = r.k AND l.v = r.v"));
    }

    @BeforeAll
    static void compile() throws IOException {
        Build.compile(cases().collect(Collectors.toMap(Case::name, Case::spec)));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theAppliedOutputIsTheSqlJoin(Case test, @TempDir Path home) throws Exception {
        for (int seed : Seeds.of(1).toArray()) {
            Path dir = Files.createDirectory(home.resolve("seed" + seed));
            List<RandomJoin.Row> lefts = write(
                    dir.resolve("l.jsonl"),
                    RandomJoin.of(seed).rows(0),
                    test.changing().contains("l"));
            List<RandomJoin.Row> rights = write(
                    dir.resolve("r.jsonl"),
                    RandomJoin.of(seed).rows(1),
                    test.changing().contains("r"));

            Jobs.run(
                    test.name(),
                    dir,
                    "--as-stream",
                    "--parallelism",
                    "3",
                    "--conf=joingen.buffer-size=8kb",
                    "--conf=execution.buffer-timeout.interval=0");

            List<JsonNode> written = Jobs.rows(dir.resolve("rows"));
            assertThat(written.get(0).has("_op"))
                    .isEqualTo(test.changing().contains("l") || test.step().matches(".*(early|forever).*"));
            assertThat(Changelog.applied(written))
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(SqlOracle.on(
                            lefts, rights, SqlOracle.select(test.type(), "l.id, l.k, l.n", ", r.id, r.v", test.on())));
        }
    }

    /** Returns the rows that count in the end. In a changing input, each id comes three times. */
    private static List<RandomJoin.Row> write(Path file, List<RandomJoin.Row> drawn, boolean changes)
            throws IOException {
        List<RandomJoin.Row> rows = drawn.stream()
                .map(row -> changes ? new RandomJoin.Row(row.id() % 40, row.k(), row.n(), row.v(), row.t()) : row)
                .toList();
        Files.write(file, rows.stream().map(RandomJoin.Row::json).toList());
        return rows.stream()
                .collect(Collectors.toMap(RandomJoin.Row::id, row -> row, (older, newer) -> newer))
                .values()
                .stream()
                .filter(row -> !Objects.equals(row.v(), 9))
                .toList();
    }
}
