package dev.joingen.support.connector.kafka;

import dev.joingen.support.JobException;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Where a source begins. Flink's own positions also skip ahead without a word when Kafka has deleted messages that were not
 * read yet; this one does only if {@code auto.offset.reset} says so.
 *
 * @param fixed null for the group's committed offsets
 */
@SuppressWarnings("deprecation") // Flink's interface has OffsetResetStrategy, which Kafka 4 deprecates.
record StartingOffsets(@Nullable OffsetsInitializer fixed, org.apache.kafka.clients.consumer.OffsetResetStrategy reset)
        implements OffsetsInitializer {
    static final String COMMITTED = "committed";

    static StartingOffsets of(String position, boolean hasGroup, String reset, String owner) {
        if (!reset.matches("none|earliest|latest")) {
            throw new JobException("auto.offset.reset of " + owner + " must be none, earliest or latest");
        }
        var strategy = org.apache.kafka.clients.consumer.OffsetResetStrategy.valueOf(reset.toUpperCase(Locale.ROOT));
        if (position.equals(COMMITTED) || position.equals("earliest")) {
            return new StartingOffsets(
                    position.equals(COMMITTED) && hasGroup ? null : OffsetsInitializer.earliest(), strategy);
        }
        return new StartingOffsets(
                fixed(position, "start of " + owner + " must be committed, earliest, latest"), strategy);
    }

    /** The end of each partition, or its first message at or after an instant. */
    static OffsetsInitializer fixed(String position, String rule) {
        try {
            return position.equals("latest")
                    ? OffsetsInitializer.latest()
                    : OffsetsInitializer.timestamp(
                            OffsetDateTime.parse(position).toInstant().toEpochMilli());
        } catch (DateTimeException e) {
            throw new JobException(rule + " or an instant, such as 2026-01-01T00:00:00Z");
        }
    }

    @Override
    public Map<TopicPartition, Long> getPartitionOffsets(
            Collection<TopicPartition> partitions, PartitionOffsetsRetriever kafka) {
        if (fixed != null) {
            return fixed.getPartitionOffsets(partitions, kafka);
        }
        Map<TopicPartition, Long> offsets =
                new HashMap<>(OffsetsInitializer.earliest().getPartitionOffsets(partitions, kafka));
        if (!partitions.isEmpty()) {
            offsets.putAll(kafka.committedOffsets(partitions));
        }
        return offsets;
    }

    @Override
    public org.apache.kafka.clients.consumer.OffsetResetStrategy getAutoOffsetResetStrategy() {
        return reset;
    }
}
