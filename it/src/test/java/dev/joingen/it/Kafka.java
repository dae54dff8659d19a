package dev.joingen.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Time;

/** A Kafka broker in this JVM, with an open listener and one that asks for a login. */
final class Kafka implements AutoCloseable {
    static final String PASSWORD = "open-barley-17";

    private final String servers = "127.0.0.1:" + Ports.free();
    private final String guarded = "127.0.0.1:" + Ports.free();
    private final KafkaRaftServer server;
    private final Admin admin;
    private final KafkaProducer<byte[], byte[]> producer;
    private int topics;

    /** A message as text. A tombstone's value is null. */
    record Message(String key, String value) {}

    Kafka(Path home) throws IOException {
        String controller = "127.0.0.1:" + Ports.free();
        String settings = """
                node.id=1
                process.roles=broker,controller
                listeners=PLAINTEXT://%s,SASL_PLAINTEXT://%s,CONTROLLER://%s
                listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
                controller.listener.names=CONTROLLER
                controller.quorum.voters=1@%3$s
                log.dirs=%s
                sasl.enabled.mechanisms=PLAIN
                listener.name.sasl_plaintext.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required user_tester="%s";
                auto.create.topics.enable=false
                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                transaction.state.log.replication.factor=1
                transaction.state.log.min.isr=1
                transaction.state.log.num.partitions=1
                transaction.max.timeout.ms=300000
                transaction.remove.expired.transaction.cleanup.interval.ms=2000000000
                log.retention.ms=-1
                log.cleaner.enable=false
                """.formatted(
                servers, guarded, controller, home.resolve("log").toString().replace('\\', '/'), PASSWORD);
        Path file = Files.writeString(home.resolve("server.properties"), settings);
        // A folder that has a broker's log is opened as it is.
        if (!Files.exists(home.resolve("log"))) {
            StorageTool.execute(
                    new String[] {"format", "-t", Uuid.randomUuid().toString(), "-c", file.toString()},
                    new PrintStream(OutputStream.nullOutputStream()));
        }
        Properties properties = new Properties();
        properties.load(new StringReader(settings));
        server = new KafkaRaftServer(KafkaConfig.fromProps(properties, false), Time.SYSTEM);
        server.startup();
        admin = Admin.create(Map.of("bootstrap.servers", servers));
        producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", servers), new ByteArraySerializer(), new ByteArraySerializer());
    }

    String servers() {
        return servers;
    }

    String guardedServers() {
        return guarded;
    }

    Admin admin() {
        return admin;
    }

    /** Makes the topics l, r, rows, late and rejects, each behind a prefix that no other test has. */
    Topics topics(int partitions) throws Exception {
        return topics("t" + ++topics + ".", partitions);
    }

    /** The same behind this prefix. Topics that are there already stay as they are. */
    Topics topics(String prefix, int partitions) throws Exception {
        List<String> names = Stream.of("l", "r", "rows", "late", "rejects")
                .map(name -> prefix + name)
                .toList();
        Set<String> present = admin.listTopics().names().get();
        admin.createTopics(names.stream()
                        .filter(name -> !present.contains(name))
                        .map(name -> new NewTopic(name, partitions, (short) 1))
                        .toList())
                .all()
                .get();
        Topics made = new Topics(prefix, partitions);
        names.forEach(producer::partitionsFor);
        // A producer that writes before the broker leads the partition can be stuck in retries.
        for (String name : names) {
            made.ends(name.substring(prefix.length()));
        }
        return made;
    }

    /** One test's topics. */
    final class Topics {
        private final String prefix;
        private final int partitions;

        private Topics(String prefix, int partitions) {
            this.prefix = prefix;
            this.partitions = partitions;
        }

        String name(String topic) {
            return prefix + topic;
        }

        /** These flags, and the parameters {@code servers} and {@code t}, the prefix. */
        String[] flags(String... more) {
            return Stream.concat(Stream.of("--param", "servers=" + servers, "--param", "t=" + prefix), Stream.of(more))
                    .toArray(String[]::new);
        }

        /** Values without keys, to partition 0. */
        void send(String topic, String... values) {
            Stream.of(values).forEach(value -> put(topic, 0, null, null, value));
            flush();
        }

        void put(String topic, Integer partition, Long time, String key, String value) {
            putBytes(
                    topic,
                    partition,
                    time,
                    key == null ? null : key.getBytes(UTF_8),
                    value == null ? null : value.getBytes(UTF_8));
        }

        @SuppressWarnings("FutureReturnValueIgnored") // A lost message shows in the result.
        void putBytes(String topic, Integer partition, Long time, byte[] key, byte[] value) {
            producer.send(new ProducerRecord<>(name(topic), partition, time, key, value));
        }

        void addPartition(String topic) throws Exception {
            admin.createPartitions(Map.of(name(topic), NewPartitions.increaseTo(partitions + 1)))
                    .all()
                    .get();
            admin.listOffsets(Map.of(new TopicPartition(name(topic), partitions), OffsetSpec.latest()))
                    .all()
                    .get();
        }

        void flush() {
            producer.flush();
        }

        /** All that is committed. */
        List<ConsumerRecord<byte[], byte[]>> records(String topic) {
            Map<String, Object> options =
                    Map.of("bootstrap.servers", servers, "isolation.level", "read_committed", "fetch.max.wait.ms", 10);
            try (KafkaConsumer<byte[], byte[]> consumer =
                    new KafkaConsumer<>(options, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
                consumer.assign(partitionsOf(topic));
                consumer.seekToBeginning(partitionsOf(topic));
                Map<TopicPartition, Long> ends = consumer.endOffsets(partitionsOf(topic));
                List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
                while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                    consumer.poll(Duration.ofMillis(50)).forEach(records::add);
                }
                return records;
            }
        }

        List<Message> messages(String topic) {
            return records(topic).stream()
                    .map(record -> new Message(text(record.key()), text(record.value())))
                    .toList();
        }

        List<String> values(String topic) {
            return messages(topic).stream().map(Message::value).toList();
        }

        List<JsonNode> rows(String topic) throws IOException {
            List<JsonNode> rows = new ArrayList<>();
            for (String value : values(topic)) {
                rows.add(Jobs.JSON.readTree(value));
            }
            return rows;
        }

        /** The topic as compaction would leave it. */
        Map<String, String> table(String topic) {
            Map<String, String> table = new HashMap<>();
            messages(topic).forEach(message -> table.compute(message.key(), (key, old) -> message.value()));
            return table;
        }

        /** Whether the group {@code <prefix>group} has committed these offsets, as a job does after a checkpoint. */
        boolean committed(Map<TopicPartition, Long> offsets) throws Exception {
            Map<TopicPartition, OffsetAndMetadata> committed = admin.listConsumerGroupOffsets(name("group"))
                    .partitionsToOffsetAndMetadata()
                    .get();
            return offsets.entrySet().stream()
                    .allMatch(wanted -> committed
                                    .getOrDefault(wanted.getKey(), new OffsetAndMetadata(0))
                                    .offset()
                            >= wanted.getValue());
        }

        Map<TopicPartition, Long> ends(String topic) throws Exception {
            Map<TopicPartition, OffsetSpec> asked =
                    partitionsOf(topic).stream().collect(Collectors.toMap(one -> one, one -> OffsetSpec.latest()));
            return admin.listOffsets(asked).all().get().entrySet().stream()
                    .collect(Collectors.toMap(
                            Map.Entry::getKey, end -> end.getValue().offset()));
        }

        private List<TopicPartition> partitionsOf(String topic) {
            return IntStream.range(0, partitions)
                    .mapToObj(index -> new TopicPartition(name(topic), index))
                    .toList();
        }
    }

    private static String text(byte[] bytes) {
        return bytes == null ? null : new String(bytes, UTF_8);
    }

    @Override
    public void close() {
        producer.close();
        admin.close();
        server.shutdown();
        server.awaitShutdown();
    }
}
