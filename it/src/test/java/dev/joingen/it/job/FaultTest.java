package dev.joingen.it.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Database;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.Kafka;
import dev.joingen.it.fixture.LocalCluster;
import dev.joingen.it.fixture.Postgres;
import dev.joingen.it.fixture.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.core.execution.SavepointFormatType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Kafka to Kafka exactly once, and to a table by key: after crashes and rescaling, the sink has the SQL oracle's rows. */
class FaultTest {
    private static final List<String> CRASHED =
            List.of("interval", "tumbling", "temporal", "unbounded", "table", "early");
    private static final List<String> RESCALED = List.of(
            "tumbling",
            "sliding",
            "cumulative",
            "session",
            "interval",
            "temporal",
            "lookup",
            "table",
            "early",
            "unbounded",
            "session cogroup",
            "sliding union",
            "interval interval-join",
            "tumbling sql",
            "interval sql",
            "temporal sql",
            "unbounded sql");

    private static Kafka kafka;

    private static Postgres postgres;
    private static Path home;

    private LocalCluster cluster;

    @TempDir
    Path dir;

    @BeforeAll
    static void start(@TempDir Path kafkaHome, @TempDir Path postgresHome) throws Exception {
        Build.compile(RESCALED.stream()
                .map(Workload::of)
                .collect(Collectors.toMap(work -> work.name("Fault"), Workload::spec)));
        kafka = new Kafka(kafkaHome);

        home = postgresHome;
    }

    /** A MiniCluster keeps the TaskManagers that it has ended, so one cluster for hundreds of crashes runs out of direct memory. */
    @BeforeEach
    void startCluster() throws Exception {
        cluster = new LocalCluster();
    }

    @AfterEach
    void stopCluster() {
        cluster.close();
    }

    @AfterAll
    static void stop() throws IOException {

        kafka.close();
        if (postgres != null) {
            postgres.close();
        }
    }

    private static Database database() throws Exception {
        if (postgres == null) {
            postgres = new Postgres(home);
        }
        return postgres.database();
    }

    @ParameterizedTest
    @CsvSource({"interval, true", "unbounded, false"})
    void aFewCrashesLoseAndDoubleNothing(String bound, boolean unaligned) throws Exception {
        crash(Workload.of(bound), unaligned, 3);
    }

    static Stream<Arguments> crashed() {
        return CRASHED.stream().flatMap(bound -> Stream.of(Arguments.of(bound, false), Arguments.of(bound, true)));
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("crashed")
    void twentyCrashesLoseAndDoubleNothing(String bound, boolean unaligned) throws Exception {
        crash(Workload.of(bound), unaligned, 20);
    }

    /** Rows trickle in, and at seeded points among them a TaskManager goes. */
    private void crash(Workload work, boolean unaligned, int crashes) throws Exception {
        Random random = new Random(work.bound().hashCode() + (unaligned ? 1 : 0));
        Set<Integer> points = random.ints(1, Workload.ROWS / 5)
                .distinct()
                .limit(crashes)
                .boxed()
                .collect(Collectors.toSet());
        Kafka.Topics topics = kafka.topics(3);
        List<String> flags = work.prepare(dir, topics, FaultTest::database);
        String backend = unaligned ? "rocksdb" : "hashmap";
        try (Jobs.Running job = start(
                work,
                flags,
                3,
                backend,
                "--conf",
                "execution.checkpointing.unaligned.enabled=" + unaligned,
                "--conf",
                "execution.checkpointing.unaligned.forced=true")) {
            JobID id = cluster.awaitRunning(job);
            for (int step = 0; step < Workload.ROWS / 5; step++) {
                work.send(topics, 5 * step, 5 * step + 5);
                Thread.sleep(random.nextInt(60));
                if (points.contains(step)) {
                    int before = cluster.restarts(id);
                    Thread.sleep(random.nextInt(900));
                    cluster.kill(random.nextInt(2));
                    job.await("a restart", () -> cluster.restarts(id) > before);
                    cluster.awaitRunning(job);
                }
            }
            assertThat(cluster.restarts(id)).isGreaterThanOrEqualTo(crashes);
            finish(job, work, topics, backend);
        }
        work.verify(topics, FaultTest::database);
    }

    static Stream<Arguments> rescaled() {
        // The workloads of the stock strategies name theirs, and their state is Flink's own.
        return RESCALED.stream()
                .flatMap(work -> Stream.of("hashmap", "rocksdb", "forst")
                        .limit(work.contains(" ") ? 2 : 3)
                        .map(backend -> Arguments.of(work, backend)));
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("rescaled")
    void everyBoundRestoresAtAnotherParallelism(String work, String backend) throws Exception {
        Workload workload = Workload.of(work);
        Kafka.Topics topics = kafka.topics(2);
        List<String> flags = workload.prepare(dir, topics, FaultTest::database);
        String savepoint;
        try (Jobs.Running job = start(workload, flags, 1, backend)) {
            workload.send(topics, 0, Workload.ROWS / 2);
            job.await("the first half", workload.checkpointed(topics));
            savepoint = cluster.stop(job, dir.resolve("savepoints"), false, formatFor(backend));
        }
        workload.send(topics, Workload.ROWS / 2, Workload.ROWS);
        try (Jobs.Running job = start(workload, flags, 3, backend, "--restore", savepoint)) {
            finish(job, workload, topics, backend);
        }
        workload.verify(topics, FaultTest::database);
    }

    private Jobs.Running start(Workload work, List<String> flags, int parallelism, String backend, String... more) {
        List<String> all = new ArrayList<>(flags);
        all.addAll(List.of(
                "--parallelism",
                Integer.toString(parallelism),
                "--conf",
                "state.backend.type=" + backend,
                "--conf",
                "joingen.buffer-size=" + (backend.equals("hashmap") ? "1mb" : "12kb")));
        all.addAll(List.of(more));
        return Jobs.start(work.name("Fault"), dir, all.toArray(String[]::new));
    }

    private void finish(Jobs.Running job, Workload work, Kafka.Topics topics, String backend) throws Exception {
        job.await("all rows", work.checkpointed(topics));
        cluster.stop(job, dir.resolve("savepoints"), true, formatFor(backend));
    }

    /** ForSt has no canonical savepoints. */
    private static SavepointFormatType formatFor(String backend) {
        return backend.equals("forst") ? SavepointFormatType.NATIVE : SavepointFormatType.CANONICAL;
    }
}
