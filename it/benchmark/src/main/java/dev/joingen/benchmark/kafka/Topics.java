package dev.joingen.benchmark.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** The topics of inputs and results. */
public final class Topics implements AutoCloseable {
    /** The client id of its own consumer, whose messages no job has read. */
    static final String OBSERVER = "observer";

    private static final int PARTITIONS = 4;

    private final Admin admin = Admin.create(Map.of("bootstrap.servers", Broker.address()));
    private final KafkaProducer<byte[], byte[]> producer = new KafkaProducer<>(
            Map.of("bootstrap.servers", Broker.address(), "batch.size", 65_536, "linger.ms", 20),
            new ByteArraySerializer(),
            new ByteArraySerializer());
    private final KafkaConsumer<byte[], byte[]> consumer = new KafkaConsumer<>(
            Map.of("bootstrap.servers", Broker.address(), "client.id", OBSERVER),
            new ByteArrayDeserializer(),
            new ByteArrayDeserializer());

    boolean has(String topic) throws ExecutionException, InterruptedException {
        return admin.listTopics().names().get().contains(topic);
    }

    /** Writes the shop's messages, unless they are there. An order and its payments have one key and one partition. */
    public void fill(Shop shop) throws ExecutionException, InterruptedException {
        if (has(shop.topic(true))) {
            return;
        }
        create(shop.topic(true));
        create(shop.topic(false));
        for (long number = 0; number < shop.messages(); number++) {
            long order = shop.orderOf(number);
            send(
                    shop.topic(Shop.isOrder(number)),
                    (int) (order % PARTITIONS),
                    Shop.time(number),
                    Long.toString(order),
                    shop.message(number));
        }
        producer.flush();
    }

    /** Has a job emit the rows that it still holds. */
    void tick(Shop shop) {
        for (int partition = 0; partition < PARTITIONS; partition++) {
            send(shop.topic(true), partition, shop.tickTime(), "-1", shop.tick(true));
            send(shop.topic(false), partition, shop.tickTime(), "-2", shop.tick(false));
        }
        producer.flush();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A lost message shows in the checksum.
    private void send(String topic, @Nullable Integer partition, @Nullable Long time, String key, String value) {
        producer.send(new ProducerRecord<>(topic, partition, time, key.getBytes(UTF_8), value.getBytes(UTF_8)));
    }

    /** To the partition of its key. */
    void send(String topic, String key, String value) {
        send(topic, null, null, key, value);
    }

    void flush() {
        producer.flush();
    }

    /** Has {@link #poll} give the topic's messages, from its beginning. */
    void follow(String topic) {
        consumer.assign(partitions(topic));
        consumer.seekToBeginning(partitions(topic));
    }

    Iterable<ConsumerRecord<byte[], byte[]>> poll() {
        return consumer.poll(Duration.ofMillis(100));
    }

    String newResults() throws ExecutionException, InterruptedException {
        String topic = "results-" + UUID.randomUUID();
        create(topic);
        return topic;
    }

    void create(String topic) throws ExecutionException, InterruptedException {
        admin.createTopics(List.of(new NewTopic(topic, PARTITIONS, (short) 1)))
                .all()
                .get();
        // It answers once each partition has its leader.
        size(topic);
    }

    long size(String topic) {
        return consumer.endOffsets(partitions(topic)).values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    long checksum(String topic) throws IOException {
        ObjectMapper json = new ObjectMapper();
        follow(topic);
        long checksum = 0;
        for (long left = size(topic); left > 0; ) {
            for (ConsumerRecord<byte[], byte[]> result : poll()) {
                checksum += Shop.hash(json.readTree(result.value()));
                left--;
            }
        }
        consumer.unsubscribe();
        return checksum;
    }

    /** Deletes all that jobs have written. */
    void clean() throws ExecutionException, InterruptedException {
        admin.deleteTopics(admin.listTopics().names().get().stream()
                        .filter(topic -> topic.startsWith("results-"))
                        .toList())
                .all()
                .get();
    }

    private static List<TopicPartition> partitions(String topic) {
        return IntStream.range(0, PARTITIONS)
                .mapToObj(partition -> new TopicPartition(topic, partition))
                .toList();
    }

    @Override
    public void close() {
        consumer.close();
        producer.close();
        admin.close();
    }
}
