package dev.joingen.it.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.RandomJoin;
import dev.joingen.it.fixture.Seeds;
import dev.joingen.it.fixture.SqlOracle;
import dev.joingen.model.JavaNames;
import dev.joingen.plan.Plan;
import dev.joingen.plan.Reaches;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random joins, cut into three periods. Each run gets only the rows within its inputs' reach, and together they give the oracle's result. */
class PeriodPropertyTest {
    private static final List<Long> CUTS = List.of(1_000L, 5_050L);

    private static Map<String, Plan> plans;

    private record Case(RandomJoin join, String strategy) {
        String name() {
            return "Period" + join.seed() + JavaNames.upperCamel(strategy);
        }
    }

    /** Seed 4 is an inner interval join, and seed 19 a full one. */
    static Stream<Case> cases() {
        return Stream.concat(
                IntStream.concat(Seeds.of(5), IntStream.of(4, 19))
                        .distinct()
                        .mapToObj(seed -> new Case(RandomJoin.of(seed), "native")),
                Stream.of(
                        new Case(RandomJoin.of(4), "interval-join"),
                        new Case(RandomJoin.of(16), "cogroup"),
                        new Case(RandomJoin.of(19), "sql")));
    }

    @BeforeAll
    static void compile() throws IOException {
        plans = Build.compile(cases().collect(
                                Collectors.toMap(Case::name, test -> test.join().spec(test.strategy()))))
                .plans()
                .stream()
                .collect(Collectors.toMap(plan -> plan.spec().name(), plan -> plan));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theRunsOfConsecutivePeriodsGiveEachResultOnce(Case test, @TempDir Path home) throws Exception {
        Map<String, Reaches.Reach> reaches = Reaches.of(plans.get(test.name()));
        List<String> results = new ArrayList<>();
        for (int period = 0; period <= CUTS.size(); period++) {
            Long since = period == 0 ? null : CUTS.get(period - 1);
            Long until = period == CUTS.size() ? null : CUTS.get(period);
            Path dir = Files.createDirectory(home.resolve("period " + period));
            for (int side = 0; side < 2; side++) {
                String input = side == 0 ? "l" : "r";
                Reaches.Reach reach = reaches.get(input);
                Files.write(
                        dir.resolve(input + ".jsonl"),
                        test.join().rows(side).stream()
                                .filter(row -> since == null
                                        || reach.before() == null
                                        || row.t() >= since - reach.before().toMillis())
                                .filter(row -> until == null
                                        || row.t() < until + reach.after().toMillis())
                                .map(RandomJoin.Row::json)
                                .toList());
            }
            Jobs.run(
                    test.name(),
                    dir,
                    Stream.concat(
                                    Stream.ofNullable(since).map(time -> "--since=" + Instant.ofEpochMilli(time)),
                                    Stream.ofNullable(until).map(time -> "--until=" + Instant.ofEpochMilli(time)))
                            .toArray(String[]::new));
            Jobs.rows(dir.resolve("rows")).stream().map(RandomJoin::shown).forEach(results::add);
        }
        assertThat(results)
                .as(test.join().spec(test.strategy()))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(SqlOracle.join(
                        test.join(), test.join().rows(0), test.join().rows(1)));
    }
}
