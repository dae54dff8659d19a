package dev.joingen.support.connector.kafka;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.flink.util.IOUtils;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks Kafka, on a thread of its own, whether partitions have messages from given offsets on. A partition's end alone does not tell,
 * since the offsets before it may be those of markers or of aborted transactions.
 */
final class BacklogProbe implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(BacklogProbe.class);
    /** A broker that takes longer counts as away. */
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private static final Duration POLL = Duration.ofMillis(100);

    private final Properties source;
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(new ExecutorThreadFactory("joingen-backlog"));

    /** The offset from which each partition was last found to have a backlog. It has that backlog until its reader moves. */
    private final Map<TopicPartition, Long> backlogs = new HashMap<>();

    private @Nullable Admin admin;
    private @Nullable KafkaConsumer<byte[], byte[]> consumer;

    /**
     * A partition is in neither collection if Kafka did not answer, or if an open transaction may yet give it messages.
     *
     * @param askedAt in nanoseconds
     * @param ends the end of each partition that has nothing left to read
     */
    record Answer(long askedAt, Map<TopicPartition, Long> ends, Set<TopicPartition> withBacklog) {}

    /** The properties are those of the source. No client is made before a partition is asked about. */
    BacklogProbe(Properties source) {
        this.source = source;
    }

    /** A negative offset stands for the partition's beginning. */
    CompletableFuture<Answer> ask(Map<TopicPartition, Long> offsets, long afterMillis) {
        return CompletableFuture.supplyAsync(() -> answer(offsets), task -> schedule(task, afterMillis));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task completes a future of its own.
    private void schedule(Runnable task, long afterMillis) {
        thread.schedule(task, afterMillis, TimeUnit.MILLISECONDS);
    }

    private Answer answer(Map<TopicPartition, Long> offsets) {
        Answer answer = new Answer(System.nanoTime(), new HashMap<>(), new HashSet<>());
        try {
            endsOf(offsets.keySet()).forEach((partition, end) -> {
                long offset = requireNonNull(offsets.get(partition));
                if (Math.max(0, offset) == end || onlyMarkersRemain(partition, offset, end)) {
                    answer.ends().put(partition, end);
                } else if (Objects.equals(backlogs.get(partition), offset)) {
                    answer.withBacklog().add(partition);
                }
            });
        } catch (KafkaException e) {
            LOG.debug(
                    "Kafka does not say what is left to read. The source's own client reports trouble that lasts.", e);
        }
        return answer;
    }

    /** With the messages of open transactions. */
    private Map<TopicPartition, Long> endsOf(Set<TopicPartition> partitions) {
        if (partitions.isEmpty()) {
            return Map.of();
        }
        if (admin == null) {
            admin = Admin.create(BrokerClient.connection(source));
        }
        return BrokerClient.ends(admin, partitions, new ListOffsetsOptions().timeoutMs((int) PATIENCE.toMillis()));
    }

    private boolean onlyMarkersRemain(TopicPartition partition, long offset, long end) {
        if (Objects.equals(backlogs.get(partition), offset)) {
            return false;
        }
        KafkaConsumer<byte[], byte[]> reader = consumer();
        reader.assign(List.of(partition));
        if (offset < 0) {
            reader.seekToBeginning(List.of(partition));
        } else {
            reader.seek(partition, offset);
        }
        // A consumer that reads only what is committed has its end before the first open transaction.
        long readable =
                requireNonNull(reader.endOffsets(List.of(partition), PATIENCE).get(partition));
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (reader.position(partition, PATIENCE) < readable && System.nanoTime() - deadline < 0) {
            if (!reader.poll(POLL).isEmpty()) {
                backlogs.put(partition, offset);
                return false;
            }
        }
        return reader.position(partition, PATIENCE) >= end;
    }

    private KafkaConsumer<byte[], byte[]> consumer() {
        if (consumer == null) {
            Properties own = BrokerClient.connection(source);
            own.remove(ConsumerConfig.CLIENT_ID_CONFIG);
            own.setProperty(
                    ConsumerConfig.ISOLATION_LEVEL_CONFIG, source.getProperty(ConsumerConfig.ISOLATION_LEVEL_CONFIG));
            own.setProperty(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
            own.setProperty(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, "1");
            own.setProperty(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, Long.toString(POLL.toMillis()));
            consumer = new KafkaConsumer<>(own, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        }
        return consumer;
    }

    /** The task's class loader is closed after this, so the clients must be gone by then. */
    @Override
    public void close() {
        thread.shutdownNow();
        try {
            thread.awaitTermination(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
        IOUtils.closeQuietly(consumer);
    }
}
