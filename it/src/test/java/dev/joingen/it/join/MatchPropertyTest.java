package dev.joingen.it.join;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code match} and {@code dedupe} on random rows with many ties, against their definitions. The buffer overflows all the time. */
class MatchPropertyTest {
    private static final int ROWS = 300;

    private record Row(int id, @Nullable Integer k, int v, long t) {}

    /** Without an interval, the bound is a window of 20 milliseconds. */
    record Case(String match, String type, @Nullable List<Integer> interval, boolean dedupe) {
        String name() {
            return "Pick" + cases().toList().indexOf(this);
        }

        /** The second step would fail the job if the first one's results were behind its watermark. */
        String spec() {
            return """
                    inputs:
                      l: &input
                        fields: {id: int, k: int, v: int, t: {type: timestamp, format: epoch-millis}}
                        time: {field: t, delay: 10ms}
                        source: {file: '${dir}/l.jsonl'}
                        %s
                      r: {<<: *input, source: {file: '${dir}/r.jsonl'}}
                      later: {<<: *input, source: {file: '${dir}/r.jsonl', format: json}, filter: id < 0}
                    join:
                      - {type: %s, left: l, right: r, keys: [k], condition: l.v <> r.v, match: %s, %s}
                      - {type: anti, right: later, keys: {l.k: k}, interval: {from: 0, to: 0}}
                    output: {select: [l.id, r.id AS r_id], sink: {file: '${dir}/rows'}}
                    """.formatted(
                            dedupe ? "dedupe: {by: [k, v], within: 4ms}" : "",
                            type,
                            match,
                            interval == null
                                    ? "window: {type: tumbling, size: 20ms}"
                                    : "interval: {from: %dms, to: %dms}".formatted(interval.get(0), interval.get(1)));
        }

        boolean pairs(Row left, Row right) {
            long after = right.t() - left.t();
            return left.k() != null
                    && left.k().equals(right.k())
                    && left.v() != right.v()
                    && (interval == null
                            ? left.t() / 20 == right.t() / 20
                            : after >= interval.get(0) && after <= interval.get(1));
        }
    }

    static Stream<Case> cases() {
        return Stream.of(
                new Case("first", "left", List.of(-8, 12), false),
                new Case("first", "inner", List.of(-15, -3), true),
                new Case("last", "left", List.of(3, 15), false),
                new Case("last", "inner", List.of(-12, 0), false),
                new Case("once", "full", List.of(-8, 12), false),
                new Case("once", "right", List.of(5, 20), false),
                new Case("once", "full", List.of(-20, -5), true),
                new Case("once", "full", null, false),
                new Case("last", "left", null, true));
    }

    @BeforeAll
    static void compile() throws IOException {
        Build.compile(cases().collect(Collectors.toMap(Case::name, Case::spec)));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theJobGivesWhatTheDefinitionDoes(Case test, @TempDir Path home) throws Exception {
        for (int seed = 0; seed < Integer.getInteger("joingen.seeds", 1); seed++) {
            Path dir = home.resolve("seed" + seed);
            Random random = new Random(seed * 31L + test.name().hashCode());
            List<Row> lefts = taking(write(dir.resolve("l.jsonl"), random), test);
            List<Row> rights = taking(write(dir.resolve("r.jsonl"), random), test);
            Jobs.run(test.name(), dir, "--as-stream", "--parallelism", "2", "--conf=joingen.buffer-size=2kb");
            assertThat(Jobs.rows(dir.resolve("rows")))
                    .map(row -> row.get("id") + "-" + row.get("r_id"))
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(joined(lefts, rights, test));
        }
    }

    /** They are out of order by less than the delay. */
    private static List<Row> write(Path file, Random random) throws IOException {
        List<Row> rows = IntStream.range(0, ROWS)
                .mapToObj(id -> new Row(
                        id,
                        random.nextInt(20) == 0 ? null : random.nextInt(4),
                        random.nextInt(4),
                        1_000L + id + random.nextInt(10)))
                .toList();
        Build.write(
                file,
                rows.stream()
                        .map(row -> "{\"id\":%d,\"k\":%s,\"v\":%d,\"t\":%d}\n"
                                .formatted(row.id(), row.k(), row.v(), row.t()))
                        .collect(joining()));
        return rows;
    }

    /** In time order, without their repeats. */
    private static List<Row> taking(List<Row> rows, Case test) {
        List<Row> kept = new ArrayList<>();
        for (Row row : rows.stream().sorted(Comparator.comparingLong(Row::t)).toList()) {
            if (!test.dedupe()
                    || kept.stream()
                            .noneMatch(first -> Objects.equals(first.k(), row.k())
                                    && first.v() == row.v()
                                    && row.t() - first.t() <= 4)) {
                kept.add(row);
            }
        }
        return kept;
    }

    private static List<String> joined(List<Row> lefts, List<Row> rights, Case test) {
        List<Row> free = new ArrayList<>(rights);
        List<String> results = new ArrayList<>();
        for (Row left : lefts) {
            Optional<Row> right = free.stream()
                    .filter(one -> test.pairs(left, one))
                    .reduce((a, b) -> test.match().equals("last") ? b : a);
            if (right.isPresent() || test.type().matches("left|full")) {
                results.add(left.id() + "-" + right.map(Row::id).orElse(null));
            }
            right.filter(taken -> test.match().equals("once")).ifPresent(free::remove);
        }
        free.stream()
                .filter(right -> test.type().matches("right|full"))
                .forEach(right -> results.add("null-" + right.id()));
        return results;
    }
}
