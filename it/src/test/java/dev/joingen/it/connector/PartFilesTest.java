package dev.joingen.it.connector;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.LocalCluster;
import dev.joingen.it.fixture.Release;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When a file sink closes its files, and when it says that a partition is finished. */
class PartFilesTest {
    private static final String SPEC = """
            inputs:
              l: {fields: {id: int, t: timestamp}, time: {field: t}, source: {file: '${dir}/l', format: csv%s}}
              r: {fields: {id: int, t: timestamp}, time: {field: t}, source: {file: '${dir}/r', format: csv%1$s}}
            join: {type: left, left: l, right: r, keys: [id], interval: {from: 0s, to: 30m}}
            output:
              select: [l.id, HOUR(l.t) AS hour]
              sink: {file: '${dir}/rows', format: csv, %s}
            """;
    private static final String MARKED = "partition_by: [hour], omit: [hour], success_file: 1h";
    private static final String ROLLED = "roll: {size: 1kb, every: 1h}";
    private static final String OFTEN = "--conf=execution.checkpointing.interval=100ms";

    @TempDir
    Path dir;

    @BeforeAll
    static void compile() throws IOException {
        Build.compile(Map.of(
                "PartsMarked",
                SPEC.formatted(", watch: 50ms", MARKED),
                "PartsMarkedAtTheEnd",
                SPEC.formatted("", MARKED),
                "PartsUnjoined",
                """
                inputs:
                  l: {fields: {id: int, t: timestamp}, time: {field: t}, source: {file: '${dir}/l', format: csv, watch: 50ms}}
                output: {from: l, select: [id, HOUR(t) AS hour], sink: {file: '${dir}/rows', format: csv, %s}}
                late: {file: '${dir}/late'}
                """.formatted(MARKED),
                "PartsAfterHistory",
                """
                inputs:
                  l:
                    fields: {id: int, t: timestamp}
                    time: {field: t}
                    source: [{file: '${dir}/old', format: csv, until: '2026-01-01T10:30:00Z'}, {file: '${dir}/l', format: csv, watch: 50ms}]
                output: {from: l, select: [id, HOUR(t) AS hour], sink: {file: '${dir}/rows', format: csv, %s}}
                """.formatted(MARKED),
                "PartsFinal",
                """
                inputs:
                  l: {fields: {id: int, t: timestamp}, source: {file: '${dir}/l', format: csv}}
                output: {from: l, where: id < 0, group: {ttl: forever}, select: [COUNT(*) AS n], sink: {file: '${dir}/rows', changes: final}}
                """,
                "PartsRolled",
                SPEC.formatted(", watch: 50ms", ROLLED)));
    }

    /** Each row is such as {@code 1,10:00}. */
    private void put(String input, String... rows) throws IOException {
        String text = Stream.of(rows)
                .map(row -> row.replace(",", ",2026-01-01 ") + ":00\n")
                .collect(joining("", "id,t\n", ""));
        Files.move(
                Files.writeString(dir.resolve("draft"), text),
                Files.createDirectories(dir.resolve(input)).resolve(System.nanoTime() + ".csv"));
    }

    private List<String> idsOf(int hour) throws IOException {
        return Jobs.lines(dir.resolve("rows/hour=" + hour)).stream()
                .filter(line -> !line.equals("id"))
                .toList();
    }

    private boolean isMarked(int hour) {
        return Files.exists(dir.resolve("rows/hour=" + hour + "/_SUCCESS"));
    }

    @Test
    void aPartitionIsMarkedOnlyOnceItsLastOuterRowIsCommitted() throws Exception {
        put("l", "1,10:00", "2,10:59", "3,11:20");
        put("r", "1,10:00", "3,11:20");
        try (Jobs.Running job = Jobs.start("PartsMarked", dir, OFTEN, "--parallelism=2")) {
            job.await("the pair of the next hour", () -> idsOf(11).contains("3"));
            put("l", "4,11:21");
            put("r", "4,11:21");
            job.await("a later checkpoint", () -> idsOf(11).contains("4"));
            assertThat(idsOf(10)).containsExactly("1");
            assertThat(isMarked(10)).isFalse();

            put("l", "5,12:10");
            put("r", "9,12:10");
            job.await("the mark", () -> isMarked(10));
            assertThat(idsOf(10)).containsExactlyInAnyOrder("1", "2");
            assertThat(isMarked(11)).isFalse();
        }
    }

    @Test
    void aPartitionThatIsOpenAtARestoreIsMarkedThoughItGetsNoFurtherRow() throws Exception {
        String checkpoints = "--conf=execution.checkpointing.dir="
                + dir.resolve("checkpoints").toUri();
        put("l", "1,10:00");
        put("r", "1,10:00");
        try (Jobs.Running job = Jobs.start("PartsMarked", dir, OFTEN, checkpoints, "--parallelism=1")) {
            job.await("the pair", () -> idsOf(10).contains("1"));
        }
        assertThat(isMarked(10)).isFalse();

        put("l", "2,12:10");
        put("r", "9,12:10");
        try (Jobs.Running job = Jobs.start(
                "PartsMarked", dir, OFTEN, checkpoints, "--parallelism=3", "--restore=" + dir.resolve("checkpoints"))) {
            job.await("the mark", () -> isMarked(10));
        }
        assertThat(idsOf(10)).containsExactly("1");
    }

    @Test
    void aFiniteJobMarksEveryPartition() throws Exception {
        put("l", "1,10:00", "2,11:59");
        put("r", "1,10:00");

        Jobs.run("PartsMarkedAtTheEnd", dir);

        assertThat(List.of(isMarked(10), isMarked(11))).containsOnly(true);
        assertThat(idsOf(11)).containsExactly("2");
    }

    @Test
    void aRowThatComesAfterItsPartitionsMarkIsLateEvenWithoutAJoin() throws Exception {
        put("l", "1,10:00", "2,11:30");
        try (Jobs.Running job = Jobs.start("PartsUnjoined", dir, OFTEN, "--parallelism=1")) {
            job.await("the mark", () -> isMarked(10));
            put("l", "3,10:20");
            job.await("the late row", () -> !Jobs.lines(dir.resolve("late")).isEmpty());
        }
        assertThat(idsOf(10)).containsExactly("1");
    }

    @Test
    void thePartitionAtAHistorysSeamWaitsForTheNextSource() throws Exception {
        put("old", "1,08:00", "2,10:10");
        put("l", "3,10:40");
        try (Jobs.Running job = Jobs.start("PartsAfterHistory", dir, OFTEN, "--parallelism=1")) {
            job.await("the mark of an earlier hour", () -> isMarked(8));
            put("l", "4,10:50");
            job.await("a later checkpoint", () -> idsOf(10).contains("4"));
        }
        assertThat(isMarked(10)).isFalse();
    }

    @Test
    void theFinalRowsHaveATotalThatNoRowHasReached() throws Exception {
        put("l", "1,10:00");

        Jobs.run("PartsFinal", dir);

        assertThat(Jobs.lines(dir.resolve("rows"))).containsExactly("{\"n\":0}");
    }

    private void putPairs(int from, int to) throws IOException {
        String[] rows = IntStream.range(from, to).mapToObj(id -> id + ",10:00").toArray(String[]::new);
        put("l", rows);
        put("r", rows);
    }

    private void awaitAnOpenFileOf(int rows, Jobs.Running job) throws Exception {
        job.await("an open file with the rows", () -> {
            try (Stream<Path> files = Files.walk(dir)) {
                return files.anyMatch(file -> file.toString().contains(".inprogress")
                        && file.toFile().length() == "id,hour\n".length() + rows * 8L);
            } catch (UncheckedIOException e) {
                return false;
            }
        });
    }

    @Test
    void aFileStaysOpenAcrossCheckpointsUntilItHasItsSize() throws Exception {
        putPairs(1000, 1100);
        try (Jobs.Running job = Jobs.start("PartsRolled", dir, OFTEN, "--parallelism=1")) {
            awaitAnOpenFileOf(100, job);
            putPairs(1100, 1200);
            job.await("a closed file", () -> !Jobs.parts(dir.resolve("rows")).isEmpty());
        }
        assertThat(Jobs.lines(dir.resolve("rows")))
                .hasSize(129)
                .doesNotHaveDuplicates()
                .startsWith("id,hour")
                .contains("1000,10", "1099,10");
    }

    @ParameterizedTest
    @ValueSource(strings = {"roll: {size: 1kb}", "append: true"})
    void aFileThatIsOpenAtARestoreIsClosedWithItsOldColumns(String option) throws Exception {
        String savepoint;
        try (LocalCluster cluster = new LocalCluster()) {
            putPairs(1000, 1001);
            try (Jobs.Running job =
                    Release.of(SPEC.formatted(", watch: 50ms", ROLLED)).start(dir, withCheckpoints())) {
                awaitAnOpenFileOf(1, job);
                savepoint = cluster.stop(job, dir.resolve("savepoints"), false);
            }
            putPairs(1001, 1200);
            String wider = SPEC.formatted(", watch: 50ms", option).replace("[l.id,", "[l.id, -l.id AS minus,");
            try (Jobs.Running job = Release.of(wider).start(dir, withCheckpoints("--restore=" + savepoint))) {
                job.await(
                        "the old file and a new one",
                        () -> Jobs.parts(dir.resolve("rows")).size() >= 2);
            }
        }
        assertThat(Jobs.parts(dir.resolve("rows")))
                .map(Files::readString)
                .containsOnlyOnce("id,hour\n1000,10\n")
                .anyMatch(text -> text.startsWith("id,minus,hour\n1001,-1001,10\n"));
    }

    private String[] withCheckpoints(String... more) {
        return Stream.concat(
                        Stream.of(
                                OFTEN,
                                "--parallelism=1",
                                "--conf=execution.checkpointing.dir="
                                        + dir.resolve("checkpoints").toUri()),
                        Stream.of(more))
                .toArray(String[]::new);
    }
}
