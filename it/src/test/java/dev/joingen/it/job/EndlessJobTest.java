package dev.joingen.it.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Checkpoint;
import dev.joingen.it.fixture.Jobs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs that watch folders: results come while the input goes on, state stays flat, and a restore loses nothing. */
class EndlessJobTest {
    private static final int BATCH = 2_000;
    private static final Map<String, String> BOUNDS = Map.of(
            "EndlessTumbling", "window: {type: tumbling, size: 10s}",
            "EndlessSliding", "window: {type: sliding, size: 10s, slide: 4s}",
            "EndlessSession", "window: {type: session, gap: 10s}",
            "EndlessInterval", "interval: {from: -5s, to: 10s}",
            "EndlessCogroup", "window: {type: session, gap: 10s}, strategy: cogroup",
            "EndlessUnion", "window: {type: tumbling, size: 10s}, strategy: union",
            "EndlessSql", "interval: {from: -5s, to: 10s}, strategy: sql");

    @TempDir
    Path dir;

    private int batches;

    @BeforeAll
    static void compile() throws IOException {
        Build.compile(BOUNDS.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, bound -> """
                inputs:
                  l: &input
                    fields: {id: long, t: {type: timestamp, format: epoch-millis}}
                    time: {field: t, delay: 20s}
                    source: {file: '${dir}/l', watch: 50ms}
                  r: {<<: *input, source: {file: '${dir}/r', watch: 50ms}}
                join: {type: full, left: l, right: r, keys: [id], %s}
                output:
                  select: [l.id, r.id AS r_id]
                  sink: {file: '${dir}/rows'}
                late: {file: '${dir}/late'}
                job:
                  checkpoints: {every: 200ms, dir: '${dir}/checkpoints'}
                """.formatted(bound.getValue()))));
    }

    @BeforeEach
    void makeFolders() throws IOException {
        Files.createDirectories(dir.resolve("l"));
        Files.createDirectories(dir.resolve("r"));
    }

    static Set<String> jobs() {
        return new TreeSet<>(BOUNDS.keySet());
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("jobs")
    void resultsFlowAndStateStaysFlatOverTenTimesTheInput(String name) throws Exception {
        try (Jobs.Running job = Jobs.start(name, dir, "--parallelism", "3")) {
            feed(job, 1);
            assertThat(Jobs.lines(dir.resolve("rows"))).hasSizeGreaterThan(BATCH / 2);
            long early = checkpointSize();
            feed(job, 9);
            assertThat(Jobs.lines(dir.resolve("rows"))).hasSizeGreaterThan(9 * BATCH);
            // A log's pages may hold twice its rows, and their number depends on when the checkpoints fell.
            job.await("a checkpoint of less than three times " + early + " bytes", () -> checkpointSize() < 3 * early);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"EndlessInterval", "EndlessCogroup", "EndlessUnion", "EndlessSql"})
    void aRestoreAtAnotherParallelismLosesAndDoublesNothing(String name) throws Exception {
        String[] options = {"--conf=state.backend.type=rocksdb", "--conf=execution.checkpointing.unaligned.enabled=true"
        };
        try (Jobs.Running job = Jobs.start(name, dir, options)) {
            feed(job, 1);
        }
        List<String> settled = IntStream.range(0, 2 * BATCH - 500)
                .mapToObj(id -> "{\"id\":%d,\"r_id\":%s}".formatted(id, id % 3 == 0 ? null : id))
                .toList();
        String checkpoints = dir.resolve("checkpoints").toString();
        try (Jobs.Running job =
                Jobs.start(name, dir, options[0], options[1], "--parallelism", "3", "--restore", checkpoints)) {
            feed(job, 1);

            job.await("every settled row", () -> new HashSet<>(Jobs.lines(dir.resolve("rows"))).containsAll(settled));
        }
        assertThat(Jobs.lines(dir.resolve("rows"))).doesNotHaveDuplicates();
    }

    /** Each file ends in a late row. Once that is committed, so is all that the rows before it gave. */
    private void feed(Jobs.Running job, int count) throws Exception {
        for (int last = batches + count; batches < last; batches++) {
            for (String side : List.of("l", "r")) {
                Stream<String> rows = IntStream.range(batches * BATCH, (batches + 1) * BATCH)
                        .filter(id -> side.equals("l") || id % 3 != 0)
                        .mapToObj(id -> "{\"id\":%d,\"t\":%d}".formatted(id, 100L * id));
                Path draft = Files.write(
                        dir.resolve("draft"),
                        Stream.concat(rows, Stream.of("{\"id\":-1,\"t\":-1000000}"))
                                .toList());
                Files.move(
                        draft,
                        dir.resolve(side).resolve("%03d.jsonl".formatted(batches)),
                        StandardCopyOption.ATOMIC_MOVE);
            }
        }
        job.await("the late rows", () -> Jobs.lines(dir.resolve("late")).size() == 2 * batches);
        long seen = Checkpoint.newestIn(dir.resolve("checkpoints")).number();
        job.await(
                "two more checkpoints",
                () -> Checkpoint.newestIn(dir.resolve("checkpoints")).number() >= seen + 2);
    }

    private long checkpointSize() throws IOException {
        Checkpoint newest;
        do {
            newest = Checkpoint.newestIn(dir.resolve("checkpoints"));
        } while (newest.bytes() == 0);
        return newest.bytes();
    }
}
