package dev.joingen.support.connector.kafka;

import dev.joingen.support.input.Input;
import dev.joingen.support.input.RowChecks;
import dev.joingen.support.time.NewestTime;
import dev.joingen.support.time.Watermarks;
import java.io.Serializable;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * Tells when a reader of an endless source has read all that {@code --until} needs. The reader and its deserializer share one, since Flink copies
 * them to each subtask together. For the task's thread.
 */
final class Cutoff<T> implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Input<T> input;

    /** A row of this time takes its partition's watermark past all rows that are needed. */
    private final long passingTime;

    /** The partitions that have not had such a row. */
    private transient Map<TopicPartition, NewestTime> open;

    private transient boolean hasPartitions;

    @SuppressWarnings("NullAway.Init") // Each subtask opens its copy.
    Cutoff(Input<T> input, Instant end) {
        this.input = input;
        this.passingTime = end.plus(input.timeSettings().delay()).toEpochMilli();
    }

    void open() {
        open = new HashMap<>();
    }

    void add(List<KafkaPartitionSplit> partitions) {
        hasPartitions |= !partitions.isEmpty();
        partitions.forEach(partition -> open.put(partition.getTopicPartition(), new NewestTime(input)));
    }

    void note(ConsumerRecord<?, ?> message, T row) {
        Instant time = input.time(row);
        if (RowChecks.timestamp(time) >= passingTime
                && !Watermarks.isTooFarAhead(time, input.timeSettings().maxAhead())) {
            open.computeIfPresent(new TopicPartition(message.topic(), message.partition()), (partition, newest) -> {
                newest.advanceTo(RowChecks.timestamp(time));
                return newest.get() >= passingTime ? null : newest;
            });
        }
    }

    /**
     * To be asked once the reader has its partitions, and a table has been loaded. The wall clock decides for a table, for an idle partition, and for a
     * reader that has no partition yet.
     */
    boolean isReached(Predicate<TopicPartition> isIdle) {
        if (input.has(Input.Trait.TABLE)) {
            return isPast();
        }
        return (hasPartitions && open.isEmpty()) || (open.keySet().stream().allMatch(isIdle) && isPast());
    }

    private boolean isPast() {
        return System.currentTimeMillis() >= passingTime;
    }
}
