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
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Generated jobs for random specs, on random rows, against the same join in an SQL database. */
class JoinPropertyTest {
    private static final List<String> STRATEGIES = List.of("native", "cogroup", "union", "interval-join", "sql");

    private record Case(RandomJoin join, String strategy) {
        String name() {
            return "Random" + join.seed() + JavaNames.upperCamel(strategy);
        }
    }

    /** Every bound with every type, on every strategy that runs it. Further rounds add other keys, conditions and rows. */
    static Stream<Case> cases() {
        return IntStream.concat(IntStream.range(0, RandomJoin.COMBINATIONS), Seeds.of(5))
                .distinct()
                .mapToObj(RandomJoin::of)
                .flatMap(join -> STRATEGIES.stream().filter(join::runsOn).map(strategy -> new Case(join, strategy)));
    }

    @BeforeAll
    static void compile() throws IOException {
        Build.compile(
                cases().collect(Collectors.toMap(Case::name, one -> one.join().spec(one.strategy()))));
    }

    /** Each job is run with flowing watermarks, which asks more of it. One seed in seven is also run without. */
    static Stream<Case> someCases() {
        return cases().filter(one -> one.join().seed() % 7 == 0);
    }

    @ParameterizedTest
    @MethodSource("someCases")
    void heldBackTheResultIsTheSqlJoin(Case test, @TempDir Path dir) throws Exception {
        assertThat(check(test, dir)).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void flowingOnRocksDbTheResultIsTheSqlJoinLessTheLateRows(Case test, @TempDir Path dir) throws Exception {
        Set<Integer> late = check(
                test,
                dir,
                "--as-stream",
                "--parallelism",
                "3",
                "--conf",
                "state.backend.type=rocksdb",
                "--conf",
                "joingen.buffer-size=8kb");
        assertThat(late).hasSizeBetween(1, 120);
    }

    /** Returns the ids of the late rows. */
    private static Set<Integer> check(Case test, Path dir, String... flags) throws Exception {
        RandomJoin join = test.join();
        Files.write(
                dir.resolve("l.jsonl"),
                join.rows(0).stream().map(RandomJoin.Row::json).toList());
        Files.write(
                dir.resolve("r.jsonl"),
                join.rows(1).stream().map(RandomJoin.Row::json).toList());
        Jobs.run(test.name(), dir, flags);
        Set<Integer> late = new HashSet<>();
        for (JsonNode report : Jobs.rows(dir.resolve("late"))) {
            assertThat(late.add(report.at("/row/id").asInt()))
                    .as("reported once")
                    .isTrue();
        }
        List<String> expected = SqlOracle.join(
                join,
                join.rows(0).stream().filter(row -> !late.contains(row.id())).toList(),
                join.rows(1).stream().filter(row -> !late.contains(row.id())).toList());
        assertThat(Jobs.rows(dir.resolve("rows")).stream().map(RandomJoin::shown))
                .as(join.spec(test.strategy()))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(expected);
        return late;
    }
}
