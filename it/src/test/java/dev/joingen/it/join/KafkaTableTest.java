package dev.joingen.it.join;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Changelog;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.Kafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A lookup in a topic that goes on changing. */
class KafkaTableTest {
    private static final String SPEC = """
            inputs:
              orders:
                fields: {id: int, user: int, via: {type: string, metadata: header.via}, topic: {type: string, metadata: topic}}
                primary_key: [id]
                source: {kafka: '${t}l', servers: '${servers}'}
              users:
                fields: {user: int, name: string}
                primary_key: [user]
                source: {kafka: '${t}r', servers: '${servers}', group: '${t}group', properties: {max.poll.records: 20}}
            join: {type: left, left: orders, right: users, keys: [user], lookup: {}}
            output: {select: [id, name, via, topic], sink: {file: '${dir}/rows'}}
            job: {checkpoints: {every: 200ms, dir: '${dir}/checkpoints'}, config: {restart-strategy.type: none}}
            """;

    /** The files' names are not in the order of their writing, so additions go first. */
    private static List<String> applied(Path folder) throws IOException {
        List<JsonNode> rows = new ArrayList<>(Jobs.rows(folder));
        rows.sort(Comparator.comparing(row -> row.get("_op").asText().startsWith("-")));
        return Changelog.applied(rows);
    }

    @Test
    void rowsWaitForTheWholeTopicThenSeeItsChangesAndTakeBackWhatTheyGave(@TempDir Path dir) throws Exception {
        Build.compile(Map.of("KafkaTable", SPEC));
        try (Kafka kafka = new Kafka(Files.createDirectory(dir.resolve("kafka")))) {
            // One partition of the table stays empty, and one of the three readers gets none.
            Kafka.Topics topics = kafka.topics(2);
            try (KafkaProducer<String, String> producer = new KafkaProducer<>(
                    Map.of("bootstrap.servers", kafka.servers(), "transactional.id", "users"),
                    new StringSerializer(),
                    new StringSerializer())) {
                producer.initTransactions();
                producer.beginTransaction();
                List<Future<RecordMetadata>> sent = new ArrayList<>();
                for (int version = 1; version <= 5_000; version++) {
                    sent.add(producer.send(new ProducerRecord<>(
                            topics.name("r"), 0, null, "{\"user\":1,\"name\":\"v" + version + "\"}")));
                }
                sent.add(producer.send(new ProducerRecord<>(
                        topics.name("l"),
                        0,
                        (String) null,
                        "{\"id\":0,\"user\":1}",
                        List.of(new RecordHeader("via", "app".getBytes(UTF_8))))));
                // The partition now ends in a marker, which no consumer is given.
                producer.commitTransaction();
                assertThat(sent).allMatch(Future::isDone);
            }
            Jobs.await(
                    "the transaction to be complete", () -> topics.values("r").size() == 5_000);
            Callable<List<String>> rows = () -> applied(dir.resolve("rows"));
            String first = "0,v5000,app," + topics.name("l");

            try (Jobs.Running job = Jobs.start("KafkaTable", dir, topics.flags("--parallelism", "3"))) {
                job.await("the first row", () -> !rows.call().isEmpty());
                assertThat(rows.call()).containsExactly(first);

                topics.send("r", "{\"user\":1,\"name\":\"renamed\"}");
                topics.put("r", 1, null, null, "{\"user\":2,\"name\":\"new\"}");
                AtomicInteger ids = new AtomicInteger();
                job.await("both changes to show", () -> {
                    topics.send("l", "{\"id\":%d,\"user\":%d}".formatted(ids.incrementAndGet(), 1 + ids.get() % 2));
                    String all = rows.call().toString();
                    return all.contains("renamed") && all.contains("new");
                });
                assertThat(rows.call()).contains(first);

                topics.put("l", 0, null, "{\"id\":0}", null);
                job.await("the first row to be taken back", () -> !rows.call().contains(first));
            }
        }
    }
}
