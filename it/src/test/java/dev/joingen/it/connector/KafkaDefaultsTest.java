package dev.joingen.it.connector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Checkpoint;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.Kafka;
import dev.joingen.it.fixture.LocalCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where a job on Kafka would lose rows, or get them wrong, if it went by Flink's own defaults. */
class KafkaDefaultsTest {
    private static final String INPUTS = """
            job: {checkpoints: {every: 200ms, dir: '${dir}'}, config: {restart-strategy.type: none}}
            inputs:
              l:
                fields: {id: int, t: {type: timestamp, format: epoch-seconds}}
                time: {field: t, idle: 1s}
                source: {kafka: '${t}l', servers: '${servers}', group: '${t}group', properties: {client.id.prefix: '${t}reader'}}
            """;
    private static final String SINK = "sink: {kafka: '${t}rows', servers: '${servers}'}}\n";
    private static final String WINDOWS =
            INPUTS + "output: {from: l, group: {window: {type: tumbling, size: 1d}}, select: [COUNT(*) n], " + SINK;

    private static Kafka kafka;

    @TempDir
    Path dir;

    private Kafka.Topics topics;

    @BeforeAll
    static void start(@TempDir Path home) throws IOException {
        Build.compile(Map.of(
                "FreshWindows",
                WINDOWS,
                "FreshCommitted",
                WINDOWS.replace("group: '", "start: committed, group: '"),
                "FreshTransactions",
                WINDOWS.replace("rows', ", "rows', delivery: exactly-once, "),
                "FreshUpserts",
                INPUTS
                        + "output: {from: l, group: {by: [id], ttl: forever}, select: [id, COUNT(*) n], primary_key: [id], "
                        + SINK,
                "FreshTable",
                INPUTS + """
                          r: {fields: {id: int, v: int}, primary_key: [id], source: {kafka: '${t}r', servers: '${servers}'}}
                        join: {type: left, left: l, right: r, keys: [id], lookup: {}}
                        output: {select: [v],\s""" + SINK));
        kafka = new Kafka(home);
    }

    @AfterAll
    static void stop() {
        kafka.close();
    }

    @BeforeEach
    void makeTopics() throws Exception {
        topics = kafka.topics(2);
    }

    private static String at(int seconds) {
        return "{\"id\":1,\"t\":" + seconds + "}";
    }

    private TopicPartition first(String topic) {
        return new TopicPartition(topics.name(topic), 0);
    }

    private void sendThreeAndCommitOne() throws Exception {
        topics.send("l", at(1), at(2), at(100_000));
        kafka.admin()
                .alterConsumerGroupOffsets(topics.name("group"), Map.of(first("l"), new OffsetAndMetadata(1)))
                .all()
                .get();
    }

    private List<String> firstRows(String name) throws Exception {
        try (Jobs.Running job = Jobs.start(name, dir, topics.flags())) {
            job.await("a result", () -> !topics.values("rows").isEmpty());
        }
        return topics.values("rows");
    }

    private KafkaProducer<String, String> inTransaction(String topic, String value) throws Exception {
        KafkaProducer<String, String> writer = new KafkaProducer<>(
                Map.of("bootstrap.servers", kafka.servers(), "transactional.id", topics.name("writer")),
                new StringSerializer(),
                new StringSerializer());
        writer.initTransactions();
        writer.beginTransaction();
        writer.send(new ProducerRecord<>(topics.name(topic), 0, null, value)).get();
        return writer;
    }

    @Test
    void aJobWithStateResumesWithoutItOnlyIfItsSpecSaysSo() throws Exception {
        sendThreeAndCommitOne();
        assertThatThrownBy(() -> Jobs.run("FreshWindows", dir, topics.flags()))
                .hasMessageContainingAll("--restore", "start: committed");
        assertThat(firstRows("FreshCommitted")).containsExactly("{\"n\":1}");
    }

    @Test
    void theInputOfUpsertsIsReadFromItsBeginning() throws Exception {
        sendThreeAndCommitOne();
        try (Jobs.Running job = Jobs.start("FreshUpserts", dir, topics.flags())) {
            job.await("the count of all rows", () -> topics.values("rows").contains("{\"id\":1,\"n\":3}"));
        }
    }

    /** A quota has the broker keep the second reader waiting for several times {@code idle}. */
    @Test
    void aPartitionWithABacklogIsNotIdle() throws Exception {
        String padded = "{\"t\":1,\"pad\":\"" + "x".repeat(10_000) + "\"}";
        IntStream.range(0, 150).forEach(i -> topics.put("l", 1, null, null, padded));
        topics.put("l", 1, null, null, at(100_000));
        topics.send("l", at(100_000));
        kafka.admin()
                .alterClientQuotas(Stream.of("reader-0", "reader-1")
                        .map(client -> new ClientQuotaAlteration(
                                new ClientQuotaEntity(Map.of(ClientQuotaEntity.CLIENT_ID, topics.name(client))),
                                List.of(new ClientQuotaAlteration.Op("consumer_byte_rate", 60_000.0))))
                        .toList())
                .all()
                .get();
        try (Jobs.Running job = Jobs.start("FreshWindows", dir, topics.flags("--parallelism", "2"))) {
            job.await("the first day", () -> !topics.values("rows").isEmpty());
        }
        assertThat(topics.values("rows")).containsExactly("{\"n\":150}");
    }

    @Test
    void aTableIsLoadedOnlyOnceAnOpenTransactionHasEnded() throws Exception {
        try (KafkaProducer<String, String> crashed = inTransaction("r", "{\"id\":2}")) {
            topics.send("r", "{\"id\":1,\"v\":7}");
            topics.send("l", at(1));
            try (Jobs.Running job = Jobs.start("FreshTable", dir, topics.flags())) {
                job.await("a checkpoint after the left row", () -> topics.committed(topics.ends("l")));
                crashed.abortTransaction();
                job.await("its result", () -> !topics.values("rows").isEmpty());
            }
        }
        assertThat(topics.values("rows")).containsExactly("{\"v\":7}");
    }

    @Test
    void aRestoreDoesNotMissACommitMarkerThatRetentionHasRemoved() throws Exception {
        try (KafkaProducer<String, String> writer = inTransaction("l", at(1))) {
            writer.commitTransaction();
        }
        try (Jobs.Running job = Jobs.start("FreshUpserts", dir, topics.flags())) {
            job.await("a checkpoint after the row", () -> topics.committed(Map.of(first("l"), 1L)));
            long seen = Checkpoint.newestIn(dir).number();
            job.await(
                    "checkpoints for longer than idle",
                    () -> Checkpoint.newestIn(dir).number() > seen + 15);
        }
        kafka.admin()
                .deleteRecords(Map.of(first("l"), RecordsToDelete.beforeOffset(2)))
                .all()
                .get();
        topics.send("l", at(2));
        try (Jobs.Running job = Jobs.start("FreshUpserts", dir, topics.flags("--restore", dir.toString()))) {
            job.await("the count of both rows", () -> topics.values("rows").contains("{\"id\":1,\"n\":2}"));
        }
    }

    /** Sinks do not commit at a savepoint that the job goes on from. Fencing aborts a transaction as its timeout would. */
    @Test
    void aRestoreStopsIfKafkaHasAbortedTheRowsOfItsSavepoint() throws Exception {
        topics.send("l", at(1), at(100_000));
        String savepoint;
        try (LocalCluster cluster = new LocalCluster();
                Jobs.Running job = Jobs.start(
                        "FreshTransactions",
                        dir,
                        topics.flags(
                                "--conf=execution.checkpointing.interval=1min",
                                "--conf=execution.checkpointing.min-pause=1min"))) {
            job.await("the first day", () -> topics.ends("rows").containsValue(1L));
            savepoint = cluster.savepoint(job, dir.resolve("savepoints"));
        }
        kafka.admin()
                .fenceProducers(kafka.admin().listTransactions().all().get().stream()
                        .map(TransactionListing::transactionalId)
                        .filter(id -> id.contains(topics.name("rows")))
                        .toList())
                .all()
                .get();
        assertThatThrownBy(() -> Jobs.run("FreshTransactions", dir, topics.flags("--restore", savepoint)))
                .hasMessageContainingAll("cannot be committed", "transaction.timeout.ms");
    }
}
