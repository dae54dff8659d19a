package dev.joingen.compat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.Specs;
import dev.joingen.diagnostic.Diagnostic;
import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.SourceFile;
import dev.joingen.generate.Generator;
import dev.joingen.generate.ProjectFiles;
import dev.joingen.generate.SpecFolder;
import dev.joingen.plan.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The lock file that 0.1.0 wrote in format 1, against its specs as they were and as users may change them. */
class ReleasedLockTest {
    private static final Path PROJECT =
            Path.of("../it/released/0.1.0").toAbsolutePath().normalize();
    private static final String FLINK = "2.2.0";

    private static Generator.Generated generate(UnaryOperator<SourceFile> edit) throws IOException {
        try (ProjectFiles files = new ProjectFiles(PROJECT, List.of(PROJECT.resolve("src/main/java")), List.of())) {
            List<SourceFile> specs = SpecFolder.read(PROJECT.resolve("src/main/joins"), PROJECT);
            Generator.Generated generated = new Generator("released.joins", "test")
                    .generate(specs.stream().map(edit).toList(), released(), files);
            assertThat(generated.errors()).as(Specs.messages(generated)).isZero();
            return generated;
        }
    }

    private static SourceFile released() throws IOException {
        return SpecFolder.file(PROJECT.resolve("flink-" + FLINK + "/joingen.lock"), PROJECT);
    }

    @Test
    void unchangedSpecsPassWithoutAWord() throws IOException {
        assertThat(generate(spec -> spec).against(released(), FLINK)).isEmpty();
    }

    /** So today's notation is pinned too. */
    @Test
    void todaysFormatDiffersOnlyInBoundsQueriesAndTheOrderOfKeys() throws IOException {
        Map<String, Map<String, String>> before =
                Lock.read(released(), new Diagnostics()).joins();
        Map<String, Map<String, String>> now =
                Lock.of(generate(spec -> spec).plans(), FLINK).joins();
        assertThat(now).containsOnlyKeys(before.keySet());
        now.forEach((spec, facts) ->
                assertThat(facts.keySet()).containsAll(before.get(spec).keySet()));
        assertThat(now.keySet().stream()
                        .flatMap(spec -> now.get(spec).entrySet().stream()
                                .filter(fact -> !before.get(spec).entrySet().contains(fact)))
                        .map(fact -> fact.getKey().replaceFirst("step \\d ", "") + ": " + fact.getValue())
                        .distinct())
                .containsExactlyInAnyOrder(
                        "primary key of the output in the order: name string, v long",
                        "primary key of the output.numbers in the order: id long",
                        "bound: tumbling size=20s",
                        "bound: tumbling size=1d zone=Europe/Paris",
                        "bound: sliding size=20s slide=10s offset=2s",
                        "bound: cumulative size=40s step=20s",
                        "bound: cumulative size=1h step=90s",
                        "bound: session gap=4s",
                        "bound: interval from=-4s to=9s",
                        "bound: interval from=0s to=8999ms",
                        "bound: interval from=0s to=6s of=r",
                        "bound: interval from=-300000d to=300000d",
                        "bound: temporal max_age=20s",
                        "bound: lookup preloaded",
                        "query: condition=none",
                        "query: condition=none ttl=300000d,forever",
                        "query: condition=GREATER(orders.code, 'a')",
                        "query: condition=GREATER(stock.units, 0)",
                        "query: condition=LESS(ABS(SUBTRACT(l.v, r.v)), 1)",
                        "query: condition=AND(GREATER(ADD(l.v, 1), r.v), NOT(OR(EQUAL(r.name, 'Ada'), IS_NULL(r.id))), LESS(l.k, 3000000000))");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    sql-interval    | l.v + 1 > r.v | l.v + 2 > r.v | 'step 1 query'
    sql-window      | r.v) < 1      | r.v) < 2      | 'step 1 query'
    sql-unbounded   | l: 300000d    | l: 2d         | 'step 1 query'
    key-text        | offset: 2s    | offset: 3s    | was sliding size=20s slide=10s offset=2s, and is now sliding size=20s slide=10s offset=3s
    library         | step: 90s     | step: 1m      | was cumulative size=1h step=90s
    overflow-window | Europe/Paris  | Europe/Rome   | was tumbling size=1d zone=Europe/Paris
    """)
    void aChangeThatBreaksASavepointIsStillStopped(String name, String before, String after, String words)
            throws IOException {
        Generator.Generated changed = generate(spec -> spec.fileName().equals(name + ".yaml")
                ? new SourceFile(spec.path(), spec.text().replace(before, after))
                : spec);

        assertThat(changed.against(released(), FLINK))
                .singleElement()
                .extracting(Diagnostic::render)
                .asString()
                .contains("breaks the savepoints", words);
    }

    @Test
    void eachNodeHasTheUidThatTheReleaseGaveItsOperators() throws IOException {
        List<String> released = Files.readAllLines(PROJECT.resolve("flink-" + FLINK + "/uids.txt"));
        int compared = 0;
        for (Plan plan : generate(spec -> spec).plans()) {
            String job = plan.spec().file().fileName().replace(".yaml", ": ");
            if (released.stream().anyMatch(line -> line.startsWith(job))) {
                for (String uid : plan.nodes().stream()
                        .flatMap(node -> node.uid().stream())
                        .toList()) {
                    assertThat(released).as(uid).anyMatch(line -> line.startsWith(job + uid));
                    compared++;
                }
            }
        }
        assertThat(compared).isGreaterThan(25);
    }
}
