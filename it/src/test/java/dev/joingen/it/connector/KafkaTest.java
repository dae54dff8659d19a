package dev.joingen.it.connector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joingen.it.fixture.AllTypes;
import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.Kafka;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Finite jobs on a real broker: positions, keys, metadata, rejects, logins, and what a job says when it cannot go on. */
class KafkaTest {
    private static final String LOGIN =
            "properties: {security.protocol: SASL_PLAINTEXT, sasl.mechanism: PLAIN, sasl.jaas.config:"
                    + " 'org.apache.kafka.common.security.plain.PlainLoginModule required username=\"tester\" password=\"${password}\";'}";
    private static final String PLAIN = """
            inputs:
              l:
                fields:
                  id: int not null
                  t: {type: timestamp, metadata: timestamp}
                  part: {type: int, metadata: partition}
                  place: {type: long, metadata: offset}
                time: {field: t, delay: 1d}
                source: {kafka: '${t}l', servers: '${servers}', start: '${start:earliest}', stop: '${stop:latest}'}
              r:
                fields: {id: int, note: string, t: {type: timestamp, metadata: timestamp}}
                time: {field: t, delay: 1d}
                source: {kafka: '${t}r', servers: '${servers}', stop: latest, format: csv, delimiter: ';', key: {format: text, fields: [id]}}
            join: {type: left, left: l, right: r, keys: [id], interval: {from: -1h, to: 1h}}
            output:
              select: [l.*, note]
              sink: {kafka: '${t}rows', servers: '${servers}', delivery: '${delivery:exactly-once}', key: {format: text, fields: [id]}}
            """;
    private static final String UPSERTS = """
            inputs:
              l: {fields: {id: int, k: string}, primary_key: [id], source: {kafka: '${t}l', servers: '${servers}', stop: latest}}
              r:
                fields: {k: string not null, name: string not null}
                primary_key: [k]
                source: {kafka: '${t}r', servers: '${servers}', stop: latest, key: {format: text}}
            join: {type: left, left: l, right: r, keys: [k], unbounded: {ttl: 1d}}
            output: {select: [id, name], primary_key: [id], sink: {kafka: '${t}rows', servers: '${servers}'}}
            """;

    private static Kafka kafka;

    @TempDir
    Path dir;

    private Kafka.Topics topics;

    @BeforeAll
    static void start(@TempDir Path home) throws IOException {
        Build.compile(Map.of(
                "KafkaPlain",
                PLAIN,
                "KafkaRejects",
                PLAIN + "rejects: {kafka: '${t}rejects', servers: '${servers}'}",
                "KafkaGroup",
                PLAIN.replace("start: '${start:earliest}'", "group: '${t}group'"),
                "KafkaLogin",
                PLAIN.replace("servers: '${servers}'", "servers: '${guarded}', " + LOGIN),
                "KafkaUpserts",
                UPSERTS,
                "KafkaBatch",
                AllTypes.spec(
                        "id: int",
                        "{kafka: '${t}l', servers: '${servers}', group: '${t}group', stop: '${stop:latest}', properties: {request.timeout.ms: 30000}}",
                        "{kafka: '${t}${to:rows}', servers: '${servers}'}"),
                "KafkaNested",
                UPSERTS.replace(
                        "{id: int, k: string}",
                        "{id: {type: int, from: payload.id}, k: {type: string, from: payload.k}}")));
        kafka = new Kafka(home);
    }

    @AfterAll
    static void stop() {
        kafka.close();
    }

    @BeforeEach
    void makeTopics() throws Exception {
        topics = kafka.topics(2);
        AllTypes.write(dir, List.of());
    }

    private void sendLefts(int count) {
        IntStream.range(0, count)
                .forEach(id -> topics.put("l", id % 2, 1_000L * (id + 1), null, "{\"id\":" + id + "}"));
        topics.flush();
    }

    private List<Integer> ids() throws IOException {
        return topics.rows("rows").stream()
                .map(row -> row.get("id").asInt())
                .sorted()
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"exactly-once", "at-least-once"})
    void keysAndMetadataAreFields(String delivery) throws Exception {
        topics.put("r", 1, 5_000L, "2", ";\"paid; in full\"");
        sendLefts(3);
        Jobs.run("KafkaPlain", dir, topics.flags("--parallelism", "3", "--param", "delivery=" + delivery));
        assertThat(topics.messages("rows"))
                .containsExactlyInAnyOrder(
                        new Kafka.Message(
                                "0", "{\"id\":0,\"t\":\"1970-01-01T00:00:01Z\",\"part\":0,\"place\":0,\"note\":null}"),
                        new Kafka.Message(
                                "1", "{\"id\":1,\"t\":\"1970-01-01T00:00:02Z\",\"part\":1,\"place\":0,\"note\":null}"),
                        new Kafka.Message(
                                "2",
                                "{\"id\":2,\"t\":\"1970-01-01T00:00:03Z\",\"part\":0,\"place\":1,\"note\":\"paid; in full\"}"));
    }

    @Test
    void instantsBoundWhatIsRead() throws Exception {
        sendLefts(8);
        Jobs.run(
                "KafkaPlain",
                dir,
                topics.flags("--param", "start=1970-01-01T00:00:03Z", "--param", "stop=1970-01-01T01:00:07+01:00"));
        assertThat(ids()).containsExactly(2, 3, 4, 5);
    }

    @Test
    void latestSkipsWhatIsThere() throws Exception {
        sendLefts(4);
        Jobs.run("KafkaPlain", dir, topics.flags("--param", "start=latest"));
        assertThat(ids()).isEmpty();
    }

    @Test
    void aGroupGoesOnFromItsOffsetsAndElseFromTheStart() throws Exception {
        sendLefts(6);
        commit(2);
        Jobs.run("KafkaGroup", dir, topics.flags());
        assertThat(ids()).containsExactly(1, 3, 4, 5);
    }

    /** One job takes no checkpoints, and the other does. */
    @ParameterizedTest
    @ValueSource(strings = {"KafkaBatch", "KafkaGroup"})
    void eachFiniteRunOfAGroupReadsWhatIsNew(String job) throws Exception {
        sendLefts(3);
        Jobs.run(job, dir, topics.flags("--parallelism", "3"));
        topics.put("l", 1, 9_000L, null, "{\"id\":9}");
        topics.flush();
        Jobs.run(job, dir, topics.flags("--param", "stop=1970-01-01T00:00:01Z"));
        Jobs.run(job, dir, topics.flags());
        assertThat(ids()).containsExactly(0, 1, 2, 9);
    }

    @Test
    void aRunThatFailsCommitsNothing() throws Exception {
        sendLefts(4);
        topics.send("l", "[1]");
        assertThatThrownBy(() -> Jobs.run("KafkaBatch", dir, topics.flags("--parallelism", "2")))
                .hasMessageContaining("is not an object");
        assertThat(kafka.admin()
                        .listConsumerGroupOffsets(topics.name("group"))
                        .partitionsToOffsetAndMetadata()
                        .get())
                .isEmpty();
    }

    @Test
    void messagesThatKafkaDeletedUnreadAreNotSkippedSilently() throws Exception {
        sendLefts(6);
        commit(1);
        kafka.admin()
                .deleteRecords(Map.of(new TopicPartition(topics.name("l"), 0), RecordsToDelete.beforeOffset(2)))
                .all()
                .get();
        assertThatThrownBy(() -> Jobs.run("KafkaGroup", dir, topics.flags()))
                .hasMessageContainingAll(
                        "no longer has the messages at {" + topics.name("l") + "-0=1}", "auto.offset.reset: earliest");
    }

    private void commit(long offset) throws Exception {
        kafka.admin()
                .alterConsumerGroupOffsets(
                        topics.name("group"),
                        Map.of(new TopicPartition(topics.name("l"), 0), new OffsetAndMetadata(offset)))
                .all()
                .get();
    }

    @Test
    void rowsOfAnAbortedTransactionAreNotRead() throws Exception {
        Map<String, Object> options =
                Map.of("bootstrap.servers", kafka.servers(), "transactional.id", topics.name("writer"));
        try (KafkaProducer<String, String> writer = new KafkaProducer<>(
                options,
                new org.apache.kafka.common.serialization.StringSerializer(),
                new org.apache.kafka.common.serialization.StringSerializer())) {
            writer.initTransactions();
            writer.beginTransaction();
            writer.send(new ProducerRecord<>(topics.name("l"), 0, 1L, null, "{\"id\":99}"))
                    .get();
            writer.abortTransaction();
        }
        sendLefts(2);
        Jobs.run("KafkaPlain", dir, topics.flags());
        assertThat(ids()).containsExactly(0, 1);
    }

    @Test
    void aMessageThatCannotBeDecodedIsRejectedWithItsPlace() throws Exception {
        sendLefts(2);
        topics.put("l", 1, 1L, null, "{\"id\":\"x\"}");
        topics.putBytes("l", 1, 1L, null, new byte[] {(byte) 0xff, 1});
        topics.put("l", 1, 1L, "7", null);
        topics.flush();
        Jobs.run("KafkaRejects", dir, topics.flags());
        assertThat(ids()).containsExactly(0, 1);
        String report = "{\"input\":\"l\",\"at\":\"" + topics.name("l")
                + ", partition 1, offset %d\",\"error\":\"%s\",\"raw\":\"%s\"}";
        assertThat(topics.values("rejects"))
                .containsExactlyInAnyOrder(
                        report.formatted(1, "id: 'x' is not an int", "{\\\"id\\\":\\\"x\\\"}"),
                        report.formatted(2, "it is not valid UTF-8", "base64:/wE="),
                        report.formatted(3, "it is a tombstone, but l has no primary_key", "7"));
    }

    /** The job takes checkpoints, with which Flink would restart it for ever. */
    @Test
    void withoutRejectsABadMessageEndsTheJob() {
        topics.send("l", "[1]");
        assertThatThrownBy(() -> Jobs.run("KafkaPlain", dir, topics.flags()))
                .hasMessageStartingWith(
                        "KafkaPlain failed: " + topics.name("l") + ", partition 0, offset 0: '[1]' is not an object");
    }

    @Test
    void aResultThatIsTooLargeForItsTopicEndsTheJob() throws Exception {
        ConfigResource rows = new ConfigResource(ConfigResource.Type.TOPIC, topics.name("rows"));
        kafka.admin()
                .incrementalAlterConfigs(Map.of(
                        rows,
                        List.of(new AlterConfigOp(
                                new ConfigEntry("max.message.bytes", "1000"), AlterConfigOp.OpType.SET))))
                .all()
                .get();
        topics.put("r", 0, 1L, "0", ";" + "x".repeat(1_000));
        sendLefts(1);
        assertThatThrownBy(() -> Jobs.run("KafkaPlain", dir, topics.flags()))
                .hasMessageContainingAll("max.message.bytes allows 1000", "id=0");
    }

    @Test
    void aTombstoneDeletesAndADeletionIsATombstone() throws Exception {
        topics.put("r", 0, null, "a", "{\"name\":\"Ada\"}");
        topics.put("r", 1, null, "b", "{\"name\":\"Ben\"}");
        topics.put("r", 1, null, "b", null);
        List.of("1,a", "2,a", "3,b", "2,b", "4,b", "4,a")
                .forEach(
                        row -> topics.put("l", 0, null, null, row.replaceFirst("(.),(.)", "{\"id\":$1,\"k\":\"$2\"}")));
        topics.put("l", 0, null, "3", null);
        topics.flush();
        Jobs.run("KafkaUpserts", dir, topics.flags("--parallelism", "3"));
        assertThat(topics.messages("rows"))
                .containsExactlyInAnyOrder(
                        new Kafka.Message("{\"id\":1}", "{\"id\":1,\"name\":\"Ada\"}"),
                        new Kafka.Message("{\"id\":2}", "{\"id\":2,\"name\":null}"),
                        new Kafka.Message("{\"id\":3}", null),
                        new Kafka.Message("{\"id\":4}", "{\"id\":4,\"name\":\"Ada\"}"));
    }

    @Test
    void aKeyFieldThatIsNestedInTheValueIsFoundInItsTombstone() throws Exception {
        IntStream.of(1, 2, 3).forEach(id -> topics.put("l", 0, null, null, "{\"payload\":{\"id\":" + id + "}}"));
        topics.put("l", 0, null, "1", null);
        topics.put("l", 0, null, "{\"id\":2}", null);
        topics.flush();
        Jobs.run("KafkaNested", dir, topics.flags());
        assertThat(topics.table("rows")).containsOnlyKeys("{\"id\":3}");
    }

    @Test
    void aTopicThatCannotBeWrittenIsRefusedBeforeTheJobStarts() throws Exception {
        kafka.admin()
                .createTopics(List.of(
                        new NewTopic(topics.name("table"), 1, (short) 1).configs(Map.of("cleanup.policy", "compact"))))
                .all()
                .get();
        Jobs.await("the topic", () -> kafka.admin().listTopics().names().get().contains(topics.name("table")));
        assertThatThrownBy(() -> Jobs.run("KafkaBatch", dir, topics.flags("--param", "to=table")))
                .hasMessageContaining("table is compacted, and takes no message without a key");
        assertThatThrownBy(() -> Jobs.run("KafkaBatch", dir, topics.flags("--param", "to=gone")))
                .hasMessageEndingWith("gone, and does not create topics");
    }

    @Test
    void aLoginComesFromItsProperties() throws Exception {
        sendLefts(2);
        Jobs.run(
                "KafkaLogin",
                dir,
                topics.flags("--param", "guarded=" + kafka.guardedServers(), "--param", "password=" + Kafka.PASSWORD));
        assertThat(ids()).containsExactly(0, 1);
    }

    @ParameterizedTest
    @CsvSource({"wrong-hunter2, Authentication failed", "wrong\" hunter2 \", is not of the form"})
    void aWrongLoginIsRefusedAndNotShown(String password, String words) throws Throwable {
        String log = Jobs.standardError(() -> assertThatThrownBy(() -> Jobs.run(
                        "KafkaLogin",
                        dir,
                        topics.flags(
                                "--param", "guarded=" + kafka.guardedServers(), "--param", "password=" + password)))
                .hasMessageContaining(words)
                .hasMessageNotContaining("hunter2")
                .hasNoCause());
        assertThat(log).doesNotContain("hunter2");
    }

    @Test
    void aMissingTopicIsNamedBeforeTheJobStarts() {
        assertThatThrownBy(() -> Jobs.run("KafkaPlain", dir, topics.flags("--param", "t=no.")))
                .hasMessage("Kafka at " + kafka.servers() + " has no topic no.l");
    }

    /** The broker allows five minutes, which is below both Flink's default and Kafka's. */
    @Test
    void checkpointsMustComeWellWithinATransaction() {
        assertThatThrownBy(() ->
                        Jobs.run("KafkaPlain", dir, topics.flags("--conf", "execution.checkpointing.interval=3min")))
                .hasMessageContaining("times out after 300000 ms");
    }
}
