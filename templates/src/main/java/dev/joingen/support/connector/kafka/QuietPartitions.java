package dev.joingen.support.connector.kafka;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Knows which of a reader's partitions have nothing left to read. Silence does not show that: a partition is also silent while its broker
 * is away or its reader is held up. So a {@link BacklogProbe} asks Kafka.
 *
 * <p>The reader and its deserializer share one of these, since Flink copies them to each subtask together. For the task's thread.
 */
final class QuietPartitions implements Serializable, AutoCloseable {
    private static final long serialVersionUID = 1L;
    private static final long LONGEST_PAUSE_MILLIS = 500;
    private static final long SHORTEST_PAUSE_MILLIS = 50;

    private final Properties source;
    private final @Nullable Duration idle;
    private transient Map<TopicPartition, Partition> partitions;
    private transient @Nullable Partition latest;
    private transient BacklogProbe probe;
    private transient CompletableFuture<BacklogProbe.Answer> answer;
    private transient CompletableFuture<Void> due;

    private static final class Partition {
        final KafkaPartitionSplit split;
        /** The first offset that may have an unread message. A negative one stands for a position such as "earliest". */
        long next;
        /** What {@link #next} was at the last probe. */
        long nextAtProbe;
        /** Since when every probe has found nothing left, in nanoseconds. */
        @Nullable
        Long quietSince;

        boolean isIdle;

        Partition(KafkaPartitionSplit split) {
            this.split = split;
            this.next = split.getStartingOffset();
            this.nextAtProbe = next;
        }
    }

    /** Without {@code idle}, no partition is ever marked idle. */
    @SuppressWarnings("NullAway.Init") // Each subtask opens its copy.
    QuietPartitions(Properties source, @Nullable Duration idle) {
        this.source = source;
        this.idle = idle;
    }

    /** The same deserializer, which also tells this object how far each partition has been read. */
    <T> KafkaRecordDeserializationSchema<T> noting(KafkaRecordDeserializationSchema<T> messages) {
        return new Noting<>(messages, this);
    }

    void open() {
        partitions = new HashMap<>();
        probe = new BacklogProbe(source);
        ask(Map.of());
    }

    void add(List<KafkaPartitionSplit> splits) {
        splits.forEach(split -> partitions.put(split.getTopicPartition(), new Partition(split)));
    }

    private void note(ConsumerRecord<?, ?> message) {
        Partition partition = latest;
        if (partition == null
                || partition.split.getPartition() != message.partition()
                || !partition.split.getTopic().equals(message.topic())) {
            partition = requireNonNull(partitions.get(new TopicPartition(message.topic(), message.partition())));
            latest = partition;
        }
        partition.next = message.offset() + 1;
    }

    /** The first offset that may have an unread message. It is past the markers of transactions too, once a probe has seen them. */
    long nextOffset(TopicPartition partition) {
        return requireNonNull(partitions.get(partition)).next;
    }

    boolean isIdle(TopicPartition partition) {
        return requireNonNull(partitions.get(partition)).isIdle;
    }

    /** Completes when {@link #update} has something to do. */
    CompletableFuture<Void> due() {
        return due;
    }

    /** Takes the probe's answer, if it has come, and asks about the partitions that have been silent since the last one. */
    void update(ReaderOutput<?> output) {
        if (!answer.isDone()) {
            return;
        }
        BacklogProbe.Answer found = answer.join();
        Map<TopicPartition, Long> silent = new HashMap<>();
        for (Partition partition : partitions.values()) {
            if (partition.next == partition.nextAtProbe) {
                judge(partition, found, output);
                silent.put(partition.split.getTopicPartition(), partition.next);
            } else {
                // The partition's next watermark tells Flink that it is active.
                partition.quietSince = null;
                partition.isIdle = false;
            }
            partition.nextAtProbe = partition.next;
        }
        if (idle != null && partitions.values().stream().allMatch(partition -> partition.isIdle)) {
            output.markIdle();
        }
        ask(silent);
    }

    private void ask(Map<TopicPartition, Long> silent) {
        answer = probe.ask(silent, pauseMillis());
        due = answer.handle((found, failure) -> null);
    }

    private void judge(Partition partition, BacklogProbe.Answer found, ReaderOutput<?> output) {
        Long end = found.ends().get(partition.split.getTopicPartition());
        if (end == null) {
            partition.quietSince = null;
            if (partition.isIdle && found.withBacklog().contains(partition.split.getTopicPartition())) {
                partition.isIdle = false;
                output.createOutputForSplit(partition.split.splitId()).markActive();
            }
            return;
        }
        partition.next = end;
        if (partition.quietSince == null) {
            partition.quietSince = found.askedAt();
        }
        if (idle != null && found.askedAt() - partition.quietSince >= idle.toNanos()) {
            partition.isIdle = true;
            output.createOutputForSplit(partition.split.splitId()).markIdle();
        }
    }

    private long pauseMillis() {
        return idle == null
                ? LONGEST_PAUSE_MILLIS
                : Math.max(SHORTEST_PAUSE_MILLIS, Math.min(LONGEST_PAUSE_MILLIS, idle.toMillis() / 4));
    }

    /**
     * For a checkpoint. Flink saves the offset after the last message, where a transaction's marker may be. Once Kafka had deleted that
     * marker, a restore would take it for a lost message.
     */
    KafkaPartitionSplit pastMarkers(KafkaPartitionSplit saved) {
        long next = requireNonNull(partitions.get(saved.getTopicPartition())).next;
        return next > saved.getStartingOffset() ? new KafkaPartitionSplit(saved.getTopicPartition(), next) : saved;
    }

    @Override
    public void close() {
        probe.close();
    }

    private record Noting<T>(KafkaRecordDeserializationSchema<T> messages, QuietPartitions quiet)
            implements KafkaRecordDeserializationSchema<T> {
        @Override
        public void open(DeserializationSchema.InitializationContext context) throws Exception {
            messages.open(context);
        }

        @Override
        public void deserialize(ConsumerRecord<byte[], byte[]> message, Collector<T> out) throws IOException {
            quiet.note(message);
            messages.deserialize(message, out);
        }

        @Override
        public TypeInformation<T> getProducedType() {
            return messages.getProducedType();
        }
    }
}
