package dev.joingen.it.join;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.RandomJoin;
import dev.joingen.it.fixture.Seeds;
import dev.joingen.it.fixture.SqlOracle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Joins on times with microseconds and nanoseconds, against the oracle. A random row's time counts tens of microseconds here. */
class FineTimePropertyTest {
    private static final String INTERVAL = "keys: [k], interval: {from: -2ms, to: 3ms, exclusive: to}";
    private static final String WITHIN = "l.k = r.k AND r.t >= l.t - 200 AND r.t < l.t + 300";
    private static final String WINDOW = "keys: [k], window: {type: tumbling, size: 5ms}";
    private static final String SAME_WINDOW = "l.k = r.k AND FLOOR(l.t / 500.0) = FLOOR(r.t / 500.0)";

    private record Case(String name, String step, String query) {
        static Case ofAll(String name, String type, String step, String on) {
            return new Case(name, "type: " + type + ", " + step, SqlOracle.select(type, "l.id", ", r.id", on));
        }

        static Case ofOne(String name, String step, String on, String order) {
            return new Case(
                    name,
                    "type: left, " + step,
                    "SELECT l.id, (SELECT r.id FROM r WHERE %s ORDER BY %s LIMIT 1) FROM l".formatted(on, order));
        }
    }

    private static final List<Case> CASES = List.of(
            Case.ofAll("own", "full", INTERVAL + ", condition: l.v <> r.v", WITHIN + " AND l.v <> r.v"),
            Case.ofAll("stock", "inner", INTERVAL + ", strategy: interval-join", WITHIN),
            Case.ofAll("planned", "left", INTERVAL + ", strategy: sql", WITHIN),
            Case.ofAll("by_time", "inner", "keys: [t], window: {type: tumbling, size: 5ms}", "l.t = r.t"),
            Case.ofOne("earliest", INTERVAL + ", match: first", WITHIN, "r.t, r.id"),
            Case.ofOne("latest", INTERVAL + ", match: last", WITHIN, "r.t DESC, r.id DESC"),
            Case.ofOne("nearest", INTERVAL + ", match: nearest", WITHIN, "ABS(r.t - l.t), r.t, r.id"),
            Case.ofOne("in_window", WINDOW + ", match: last", SAME_WINDOW, "r.t DESC, r.id DESC"),
            Case.ofOne(
                    "as_of",
                    "keys: [k], temporal: {max_age: 1ms}",
                    "l.k = r.k AND r.t BETWEEN l.t - 100 AND l.t",
                    "r.t DESC, r.id DESC"));

    @BeforeAll
    static void compile() throws IOException {
        String inputs = """
        inputs:
          l: &left
            fields: {id: int, k: string, v: int, t: {type: timestamp(6), format: epoch-micros, from: micros}}
            time: {field: t, delay: 10ms}
            source: {file: '${dir}/l.jsonl'}
          r: &right
            fields: {id: int, k: string, v: int, t: {type: timestamp(9), format: epoch-nanos, from: nanos}}
            time: {field: t, delay: 10ms}
            source: {file: '${dir}/r.jsonl'}
          versions: *right
          firsts: {<<: *left, dedupe: {by: [k], within: 2ms}}
        """;
        String views = CASES.stream()
                .map(test -> "  %1$s: {join: {left: l, right: %2$s, %3$s}, select: [l.id, %2$s.id AS r_id]}\n"
                        .formatted(test.name(), test.step().contains("temporal") ? "versions" : "r", test.step()))
                .collect(joining());
        String outputs = Stream.concat(CASES.stream().map(Case::name), Stream.of("firsts"))
                .map(name -> "  of_%1$s: {from: %1$s, sink: {file: '${dir}/%1$s'}}\n".formatted(name))
                .collect(joining());
        Build.compile(Map.of("FineTime", inputs + "views:\n" + views + "outputs:\n" + outputs));
    }

    @Test
    void everyDigitCountsInKeysBoundsAndTies(@TempDir Path home) throws Exception {
        for (int seed : Seeds.of(1).toArray()) {
            Path dir = Files.createDirectory(home.resolve("seed" + seed));
            List<RandomJoin.Row> lefts =
                    write(dir.resolve("l.jsonl"), RandomJoin.of(seed).rows(0));
            List<RandomJoin.Row> rights =
                    write(dir.resolve("r.jsonl"), RandomJoin.of(seed).rows(1));
            Jobs.run("FineTime", dir, "--as-stream", "--conf=joingen.buffer-size=4kb");
            for (Case test : CASES) {
                assertThat(Jobs.rows(dir.resolve(test.name())))
                        .map(RandomJoin::shown)
                        .as(test.name())
                        .isNotEmpty()
                        .containsExactlyInAnyOrderElementsOf(SqlOracle.on(lefts, rights, test.query()));
            }
            assertThat(Jobs.rows(dir.resolve("firsts")))
                    .map(row -> row.get("id").asInt())
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(withoutRepeats(lefts));
        }
    }

    private static List<Integer> withoutRepeats(List<RandomJoin.Row> rows) {
        List<RandomJoin.Row> kept = new ArrayList<>();
        for (RandomJoin.Row row : rows.stream()
                .sorted(Comparator.comparingLong(RandomJoin.Row::t))
                .toList()) {
            if (kept.stream().noneMatch(first -> Objects.equals(first.k(), row.k()) && row.t() - first.t() <= 200)) {
                kept.add(row);
            }
        }
        return kept.stream().map(RandomJoin.Row::id).toList();
    }

    private static List<RandomJoin.Row> write(Path file, List<RandomJoin.Row> rows) throws IOException {
        Files.write(
                file,
                rows.stream()
                        .map(row -> row.json()
                                .replace("}", ",\"micros\":%d,\"nanos\":%d}".formatted(row.t() * 10, row.t() * 10_000)))
                        .toList());
        return rows;
    }
}
