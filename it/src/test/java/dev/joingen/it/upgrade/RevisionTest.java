package dev.joingen.it.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.Kafka;
import dev.joingen.it.fixture.LocalCluster;
import dev.joingen.it.fixture.Release;
import dev.joingen.it.fixture.ReleasedProject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.flink.api.common.JobID;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A higher revision rebuilds a result of upserts from an ordinary restore. */
class RevisionTest {
    private static final String FIRST = """
inputs:
  l: {fields: {id: int not null, k: int}, primary_key: [id], source: {kafka: '${t}l', servers: '${servers}'}}
  r: {fields: {id: int not null, name: string not null}, primary_key: [id], source: {kafka: '${t}r', servers: '${servers}'}}
join: {left: l, right: r, keys: {k: id}, unbounded: {ttl: forever}}
output: {select: [l.id, name], primary_key: [id], sink: {kafka: '${t}rows', servers: '${servers}'}}
job:
  checkpoints: {every: 100ms, dir: '${dir}/checkpoints'}
  config: {restart-strategy.type: fixed-delay, restart-strategy.fixed-delay.attempts: 2, restart-strategy.fixed-delay.delay: 100ms}
""";

    /** One row goes, and one changes. */
    private static final String SECOND = "revision: 2\n"
            + FIRST.replace(
                    "select: [l.id, name]",
                    "where: l.id <> 7, select: [l.id, \"IF(l.id = 3, 'three', name) AS name\"]");

    private static final int ROWS = 200;

    private static Kafka kafka;
    private static LocalCluster cluster;

    @TempDir
    Path dir;

    @BeforeAll
    static void start(@TempDir Path home) throws Exception {
        kafka = new Kafka(home);
        cluster = new LocalCluster();
    }

    @AfterAll
    static void stop() {
        cluster.close();
        kafka.close();
    }

    private String firstRun(Kafka.Topics topics) throws Exception {
        for (int id = 0; id < ROWS; id++) {
            topics.put("l", null, null, "{\"id\":" + id + "}", "{\"id\":%d,\"k\":%d}".formatted(id, id % 10));
            topics.put("r", null, null, "{\"id\":" + id + "}", "{\"id\":%d,\"name\":\"n%1$d\"}".formatted(id));
        }
        topics.flush();
        try (Jobs.Running job = Release.of(FIRST).start(dir, topics.flags("--parallelism", "2"))) {
            job.await("the load", () -> topics.table("rows").size() == ROWS);
            cluster.awaitCheckpoints(job, 2);
            return cluster.stop(job, dir.resolve("savepoints"), false);
        }
    }

    @Test
    void aRebuildThatIsKilledAndRescaledWritesOnlyTheDifference() throws Exception {
        Kafka.Topics topics = kafka.topics(1);
        String savepoint = firstRun(topics);
        assertThat(Release.of(SECOND).mayFollow(Release.of(FIRST))).isTrue();
        assertThat(Release.of(SECOND.replace("revision: 2", "")).mayFollow(Release.of(FIRST)))
                .isFalse();
        // The load waits for an open transaction, so the rebuild lasts until the test ends that.
        try (KafkaProducer<String, String> slow = new KafkaProducer<>(
                Map.of("bootstrap.servers", kafka.servers(), "transactional.id", "slow"),
                new StringSerializer(),
                new StringSerializer())) {
            slow.initTransactions();
            slow.beginTransaction();
            slow.send(new ProducerRecord<>(topics.name("l"), "{\"id\":-1}", "{\"id\":-1,\"k\":1}"))
                    .get();
            try (Jobs.Running job =
                    Release.of(SECOND).start(dir, topics.flags("--parallelism", "3", "--restore", savepoint))) {
                cluster.awaitCheckpoints(job, 3);
                JobID id = cluster.awaitRunning(job);
                cluster.kill(0);
                job.await("a restart", () -> cluster.restarts(id) > 0);
                cluster.awaitCheckpoints(job, 3);
                savepoint = cluster.stop(job, dir.resolve("savepoints"), false);
            }
            assertThat(topics.messages("rows"))
                    .as("the sink stays as it is meanwhile")
                    .hasSize(ROWS);
            slow.commitTransaction();
        }
        try (Jobs.Running job =
                Release.of(SECOND).start(dir, topics.flags("--parallelism", "2", "--restore", savepoint))) {
            job.await("the difference", () -> topics.messages("rows").size() >= ROWS + 3);
            cluster.awaitCheckpoints(job, 3);
            savepoint = cluster.stop(job, dir.resolve("savepoints"), false);
        }
        assertThat(topics.messages("rows").stream().skip(ROWS))
                .containsExactlyInAnyOrder(
                        new Kafka.Message("{\"id\":7}", null),
                        new Kafka.Message("{\"id\":3}", "{\"id\":3,\"name\":\"three\"}"),
                        new Kafka.Message("{\"id\":-1}", "{\"id\":-1,\"name\":\"n1\"}"));
        assertThat(Release.of(FIRST).mayFollow(Release.of(SECOND))).isFalse();
    }

    @Test
    void aColumnOfAnotherTypeRewritesEveryRow() throws Exception {
        Kafka.Topics topics = kafka.topics(1);
        String savepoint = firstRun(topics);
        String spec = "revision: 2\n" + FIRST.replace("[l.id, name]", "[l.id, CHAR_LENGTH(name) AS name]");
        try (Jobs.Running job = Release.of(spec)
                .start(dir, topics.flags("--restore", savepoint, "--conf=state.backend.type=rocksdb"))) {
            job.await(
                    "the new rows",
                    () -> topics.table("rows").values().stream().allMatch(row -> row.endsWith("\"name\":2}")));
        }
        assertThat(topics.table("rows")).hasSize(ROWS);
    }

    @Test
    void soDoesAnOptionThatChangesTheMessages() throws Exception {
        Kafka.Topics topics = kafka.topics(1);
        String savepoint = firstRun(topics);
        String spec = "revision: 2\n" + FIRST.replace("kafka: '${t}rows',", "kafka: '${t}rows', omit: [name],");

        try (Jobs.Running job = Release.of(spec).start(dir, topics.flags("--restore", savepoint))) {
            job.await(
                    "the new rows",
                    () -> topics.table("rows").values().stream().noneMatch(row -> row.contains("name")));
        }

        assertThat(topics.table("rows")).hasSize(ROWS);
    }

    @Test
    void aFirstTtlDoesNotForgetTheRowsThatMustGo() throws Exception {
        Kafka.Topics topics = kafka.topics(1);
        String savepoint = firstRun(topics);

        try (Jobs.Running job = Release.of(SECOND.replace("ttl: forever", "ttl: 30d"))
                .start(dir, topics.flags("--restore", savepoint))) {
            job.await("the deletion", () -> !topics.table("rows").containsKey("{\"id\":7}"));
        }

        assertThat(topics.table("rows")).hasSize(ROWS - 1);
    }

    @Test
    void aTopicThatHasLostMessagesIsNotRebuiltFrom() throws Exception {
        Kafka.Topics topics = kafka.topics(1);
        String savepoint = firstRun(topics);
        kafka.admin()
                .deleteRecords(Map.of(new TopicPartition(topics.name("l"), 0), RecordsToDelete.beforeOffset(5)))
                .all()
                .get();
        try (Jobs.Running job = Release.of(SECOND).start(dir, topics.flags("--restore", savepoint))) {
            assertThatThrownBy(() -> job.task().get()).hasMessageContaining("Kafka has deleted the first 5 messages");
        }
        assertThat(topics.messages("rows")).hasSize(ROWS);
    }

    @Test
    void aSavepointOfRelease020IsRebuiltFrom() throws Exception {
        ReleasedProject released = new ReleasedProject(ReleasedProject.ALL.resolve("0.2.0"), "2.2.0", dir);
        String spec = """
name: UpsertChain
package: released.joins
revision: 2
inputs:
  l: {fields: {id: int, name: string, v: int}, primary_key: [name, v], source: {kafka: '${t}l', servers: '${servers}'}}
output: {from: l, where: v <> 1, select: [name, v, 'CAST(id AS STRING) AS id'], primary_key: [name, v], sink: {kafka: '${t}rows', servers: '${servers}'}}
rejects: {file: '${dir}/rejects'}
job: {checkpoints: {every: 100ms, dir: '${dir}/checkpoints'}}
""";
        Set<String> expected = Files.readAllLines(released.source().resolve("expected/upsert-chain.jsonl")).stream()
                .filter(row -> !row.contains("\"v\":1,"))
                .map(row -> row.replaceFirst("\"id\":(\\d+),.*", "\"id\":\"$1\"}"))
                .collect(Collectors.toSet());
        try (Kafka stored = released.storedBroker()) {
            Kafka.Topics topics = stored.topics("upsert-chain.", 1);
            topics.send(
                    "l",
                    Files.readAllLines(released.source().resolve("data/after/l.jsonl"))
                            .toArray(String[]::new));
            try (Jobs.Running job = Release.of(spec)
                    .start(
                            dir,
                            topics.flags(
                                    "--restore", released.stored("upsert-chain").toString()))) {
                job.await(
                        "the new table",
                        () -> Set.copyOf(topics.table("rows").values()).equals(expected));
            }
        }
        assertThat(expected).hasSizeGreaterThan(3);
    }
}
