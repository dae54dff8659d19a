package dev.joingen.it.connector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.Kafka;
import dev.joingen.it.fixture.Metrics;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Endless jobs on a real broker: how time goes on, and when it must not. */
class KafkaTimeTest {
    private static final String SPEC = """
            inputs:
              l: &input
                fields: {id: int, t: {type: timestamp, format: epoch-seconds}}
                time: {field: t%s}
                source: {kafka: '${t}l', servers: '${servers}', group: '${t}group', properties: {max.poll.records: 10}}
              r: {<<: *input, source: {kafka: '${t}r', servers: '${servers}', group: '${t}group'}}
            join: {type: left, left: l, right: r, keys: [id], window: {type: tumbling, size: 10s}}
            output: {select: [l.id, r.id AS r_id], sink: {kafka: '${t}rows', servers: '${servers}'}}
            late: {kafka: '${t}late', servers: '${servers}'}
            job: {checkpoints: {every: 200ms, dir: '${dir}'}}
            """;

    private static Kafka kafka;

    @TempDir
    Path dir;

    @BeforeAll
    static void start(@TempDir Path home) throws IOException {
        Build.compile(
                Map.of(
                        "TimePlain",
                        SPEC.formatted(""),
                        "TimeIdle",
                        SPEC.formatted(", idle: 1s"),
                        "TimeDrift",
                        SPEC.formatted(", max_drift: 1m"),
                        "TimeAhead",
                        SPEC.formatted(", max_ahead: 1h") + "rejects: {kafka: '${t}rejects', servers: '${servers}'}",
                        "TimeIdleConnector",
                        SPEC.formatted(", idle: 1s")
                                .replaceAll(
                                        "\\{kafka: ('\\$\\{t}[lr]'), .*?group'(, properties: \\{.*?})?",
                                        "{connector: kafka, options: {topic: $1, properties.bootstrap.servers: '\\${servers}', scan.startup.mode: earliest-offset, format: json}")));
        kafka = new Kafka(home);
    }

    @AfterAll
    static void stop() {
        kafka.close();
    }

    private static void send(Kafka.Topics topics, String topic, int partition, int... seconds) {
        IntStream.of(seconds)
                .forEach(time -> topics.put(topic, partition, null, null, "{\"id\":%d,\"t\":%1$d}".formatted(time)));
        topics.flush();
    }

    @ParameterizedTest
    @CsvSource({"TimeIdle, 1", "TimeIdle, 3", "TimeIdleConnector, 1"})
    void aSilentPartitionDoesNotStopAJobThatHasIdle(String name, String parallelism) throws Exception {
        Kafka.Topics topics = kafka.topics(2);
        send(topics, "l", 0, 1, 2, 15);
        send(topics, "r", 0, 1, 15);
        try (Jobs.Running job = Jobs.start(name, dir, topics.flags("--parallelism", parallelism))) {
            job.await("the first window", () -> topics.values("rows").size() == 2);
            assertThat(topics.values("rows"))
                    .containsExactlyInAnyOrder("{\"id\":1,\"r_id\":1}", "{\"id\":2,\"r_id\":null}");
            send(topics, "l", 1, 3);
            job.await(
                    "the silent partition's late row",
                    () -> topics.values("late").size() == 1);
        }
    }

    /** Of three readers, one has no partition. */
    @Test
    void withoutIdleTimeWaitsForEachPartitionButNotForAReaderThatHasNone() throws Exception {
        Kafka.Topics topics = kafka.topics(2);
        send(topics, "l", 0, 1, 500);
        send(topics, "r", 0, 500);
        send(topics, "r", 1, 500);
        try (Jobs.Running job = Jobs.start("TimePlain", dir, topics.flags("--parallelism", "3", Metrics.flag()))) {
            job.await("the first rows", () -> Metrics.read("l") == 2 && Metrics.read("r") == 2);
            job.await(
                    "the watermark of r in every subtask",
                    () -> Metrics.each("r.watermark").filter(time -> time > 0).count() == 3);
            assertThat(Metrics.each("l.watermark")).allMatch(time -> time < 0);
            send(topics, "l", 1, 2, 500);
            job.await("the first window", () -> topics.values("rows").size() == 2);
            assertThat(topics.values("late")).isEmpty();
        }
    }

    /** Flink would look after five minutes, which is beyond the test's patience. */
    @ParameterizedTest
    @ValueSource(strings = {"TimePlain", "TimeIdleConnector"})
    void aNewPartitionIsFoundWhileTheJobRuns(String name) throws Exception {
        Kafka.Topics topics = kafka.topics(1);
        send(topics, "l", 0, 1);
        try (Jobs.Running job = Jobs.start(name, dir, topics.flags(Metrics.flag()))) {
            job.await("the first row", () -> Metrics.read("l") == 1);
            topics.addPartition("l");
            send(topics, "l", 1, 2);
            job.await("the new partition's row", () -> Metrics.read("l") == 2);
        }
    }

    @Test
    void aRowBeyondMaxAheadIsRejectedAndMakesNoneLate() throws Exception {
        Kafka.Topics topics = kafka.topics(1);
        topics.send("l", "{\"id\":0,\"t\":253400000000}");
        send(topics, "r", 0, 1, 15);
        try (Jobs.Running job = Jobs.start("TimeAhead", dir, topics.flags())) {
            job.await("the reject to be checkpointed", () -> topics.committed(topics.ends("l")));
            send(topics, "l", 0, 1, 15);
            job.await(
                    "the first window",
                    () -> !topics.values("rows").isEmpty()
                            || !topics.values("late").isEmpty());
        }
        assertThat(topics.values("rows")).containsExactly("{\"id\":1,\"r_id\":1}");
        assertThat(topics.values("rejects"))
                .singleElement()
                .asString()
                .contains("further ahead of the wall clock than max_ahead");
    }

    /** The left input is read ten messages at a time, and all of it is earlier than the right one. */
    @Tag("slow")
    @Test
    void aBackfillPausesTheInputThatIsAheadAndDoesNotCallItIdle() throws Exception {
        Kafka.Topics topics = kafka.topics(1);
        IntStream.range(0, 400_000).forEach(i -> topics.put("l", 0, null, null, "{\"t\":1}"));
        IntStream.range(0, 1_000_000).forEach(i -> topics.put("r", 0, null, null, "{\"t\":2}"));
        send(topics, "l", 0, 100);
        send(topics, "r", 0, 100);
        try (Jobs.Running job = Jobs.start("TimeIdle", dir, topics.flags(Metrics.flag()))) {
            job.await("all rows", () -> Metrics.read("l") == 400_001 && Metrics.read("r") == 1_000_001);
            assertThat(Metrics.each("r.pausedMillis")).singleElement().matches(millis -> millis > 0);
            assertThat(Metrics.each("l.pausedMillis")).containsExactly(0L);
            job.await("a checkpoint after them", () -> topics.committed(topics.ends("r")));
            assertThat(topics.values("late")).isEmpty();
        }
    }

    @Test
    void maxDriftPausesTheInputThatIsAhead() throws Exception {
        Kafka.Topics topics = kafka.topics(1);
        send(topics, "l", 0, 1_000);
        send(topics, "r", 0, 1);
        try (Jobs.Running job = Jobs.start("TimeDrift", dir, topics.flags(Metrics.flag()))) {
            job.await("the first rows", () -> Metrics.read("l") == 1 && Metrics.read("r") == 1);
            job.await(
                    "l to be ahead",
                    () -> Metrics.each(Metrics.DRIFT).anyMatch(drift -> drift > 0 && drift < 1_000_000));
            send(topics, "l", 0, 1_001);
            send(topics, "r", 0, 2);
            job.await("a checkpoint after the slow input's row", () -> topics.committed(topics.ends("r")));
            assertThat(Metrics.read("l")).isEqualTo(1);
            send(topics, "r", 0, 1_000);
            job.await("the paused input to go on", () -> Metrics.read("l") == 2);
        }
    }
}
