package dev.joingen.it.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.LocalCluster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.client.program.StreamContextEnvironment;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.DefaultExecutorServiceLoader;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a job sets of Flink's options, what it does where it may set none, and what it says when it restarts. */
class ClusterOptionsTest {
    private static final String SPEC = """
            inputs:
              l: &input {fields: {id: int, t: timestamp}, time: {field: t}, source: {file: '${dir}/in'%s}}
              r: *input
            join: {left: l, right: r, keys: [id], interval: {from: 0s, to: 1s}, strategy: %s}
            output: {select: [l.id], sink: {file: '${dir}/out/rows'}}
            job: {parallelism: 2, config: {pipeline.max-parallelism: 64}}
            """;

    @TempDir
    Path dir;

    @BeforeAll
    static void compile() throws IOException {
        Build.compile(Map.of(
                "OptionsFinite",
                SPEC.formatted("", "native"),
                "OptionsSql",
                SPEC.formatted("", "sql"),
                "OptionsEndless",
                SPEC.formatted(", watch: 50ms", "native")));
    }

    @BeforeEach
    void writeARow() throws IOException {
        Build.write(dir.resolve("in/1.csv"), "id,t\n1,2026-01-01\n");
    }

    /** As {@code flink run} does it. */
    private void runOnALockedCluster(String job, String... flags) throws Throwable {
        Configuration cluster = Configuration.fromMap(Map.of(
                "execution.target",
                "local",
                "execution.attached",
                "true",
                "execution.program-config.enabled",
                "false",
                "execution.program-config.wildcards",
                "pipeline.max-parallelism;table;__table"));
        StreamContextEnvironment.setAsContext(
                new DefaultExecutorServiceLoader(), cluster, getClass().getClassLoader(), false, true);
        try {
            Object arguments = Stream.concat(Stream.of("--param", "dir=" + dir), Stream.of(flags))
                    .toArray(String[]::new);
            Class.forName(Build.PACKAGE + "." + job + "Job")
                    .getMethod("main", String[].class)
                    .invoke(null, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        } finally {
            StreamContextEnvironment.unsetAsContext();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"OptionsFinite", "OptionsSql"})
    void aJobRunsWhereItMaySetNoOptionAndSaysWhatItLeavesOut(String job) throws Throwable {
        assertThat(Jobs.standardError(() -> runOnALockedCluster(job)))
                .containsPattern("so the job does not set .*parallelism.default")
                .doesNotContain("pipeline.max-parallelism");
        assertThat(Jobs.lines(dir.resolve("out/rows"))).containsExactly("{\"id\":1}");
    }

    @Test
    void aJobThatNeedsAnOptionIsRefusedWhereItMaySetNone() {
        assertThatThrownBy(() -> runOnALockedCluster("OptionsEndless"))
                .hasMessageContaining("Set execution.checkpointing.interval there");
        assertThatThrownBy(() -> runOnALockedCluster("OptionsFinite", "--parallelism", "3"))
                .hasMessageContainingAll("program-config.enabled: false", "parallelism.default", "wildcards")
                .hasNoCause();
    }

    private Jobs.Running startEndless(String... more) {
        Stream<String> checkpoints = Stream.of(
                "--conf=execution.checkpointing.interval=200ms",
                "--conf=execution.checkpointing.dir="
                        + dir.resolve("checkpoints").toUri());
        return Jobs.start(
                "OptionsEndless",
                dir,
                Stream.concat(checkpoints, Stream.of(more)).toArray(String[]::new));
    }

    @Test
    void checkpointsAreIncrementalAndAligned() throws Throwable {
        try (LocalCluster cluster = new LocalCluster()) {
            String log = Jobs.standardError(() -> {
                try (Jobs.Running job = startEndless(
                        "--conf=state.backend.type=rocksdb",
                        "--conf=execution.checkpointing.data-inline-threshold=0",
                        "--conf=joingen.buffer-size=1b",
                        "--conf=execution.checkpointing.unaligned.enabled=true")) {
                    assertThat(cluster.checkpointing(cluster.awaitRunning(job)).isUnalignedCheckpointsEnabled())
                            .isFalse();
                    job.await(
                            "the row",
                            () -> !Jobs.lines(dir.resolve("out/rows")).isEmpty());
                    Path shared = Jobs.parts(dir.resolve("checkpoints")).get(0).resolve("shared");
                    job.await(
                            "a file that checkpoints share",
                            () -> !Jobs.parts(shared).isEmpty());
                }
            });
            assertThat(log).contains("OptionsEndless turns unaligned checkpoints off");
        }
    }

    /** The sink's folder turns into a file under the running job. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @SuppressWarnings("try") // The job finds the cluster by itself.
    void eachRestartPrintsItsRootCause(boolean embedded) throws Throwable {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        Jobs.standardError(log, () -> {
            try (LocalCluster cluster = embedded ? null : new LocalCluster();
                    Jobs.Running job = startEndless()) {
                job.await("the row", () -> !Jobs.lines(dir.resolve("out/rows")).isEmpty());
                Files.move(dir.resolve("out"), dir.resolve("moved"));
                Files.writeString(dir.resolve("out"), "");
                Files.move(Files.writeString(dir.resolve("draft"), "id,t\n2,2026-01-02\n"), dir.resolve("in/2.csv"));
                job.await("two restarts", () -> restarts(log).size() >= 2);
            }
        });
        assertThat(restarts(log))
                .allMatch(line -> line.contains("Exception: ")
                        && line.contains(dir.resolve("out").toString()));
    }

    private static List<String> restarts(ByteArrayOutputStream log) {
        return log.toString(UTF_8)
                .lines()
                .filter(line -> line.startsWith("OptionsEndless restarts after a failure: "))
                .toList();
    }
}
