package dev.joingen.support.connector.kafka;

import dev.joingen.support.DataException;
import dev.joingen.support.JobException;
import java.time.DateTimeException;
import java.time.Instant;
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
 * read yet; this one does only if {@code auto.offset.reset} says so. Flink does not ask for it when it restores the source.
 *
 * @param fixed the position of each partition whose committed offset does not apply
 * @param fresh what the group's committed offsets mean
 * @param needed null if the source may begin with whatever Kafka still has
 */
@SuppressWarnings("deprecation") // Flink's interface has OffsetResetStrategy, which Kafka 4 deprecates.
record StartingOffsets(
        OffsetsInitializer fixed,
        FreshStart fresh,
        org.apache.kafka.clients.consumer.OffsetResetStrategy reset,
        String owner,
        @Nullable NeededMessages needed)
        implements OffsetsInitializer {
    static final String COMMITTED = "committed";

    /** The position is the spec's {@code start}. Where that is {@code committed}, {@code fresh} says how to treat the group's offsets. */
    static StartingOffsets of(String position, FreshStart fresh, String reset, String owner) {
        if (!reset.matches("none|earliest|latest")) {
            throw new JobException("auto.offset.reset of " + owner + " must be none, earliest or latest");
        }
        String withoutOffset = fresh == FreshStart.COMMITTED && reset.equals("latest") ? reset : "earliest";
        String start = position.equals(COMMITTED) ? withoutOffset : position;
        return new StartingOffsets(
                start.equals("earliest")
                        ? OffsetsInitializer.earliest()
                        : fixed(start, "start of " + owner + " must be committed, earliest, latest"),
                position.equals(COMMITTED) ? fresh : FreshStart.EARLIEST,
                org.apache.kafka.clients.consumer.OffsetResetStrategy.valueOf(reset.toUpperCase(Locale.ROOT)),
                owner,
                null);
    }

    StartingOffsets needing(NeededMessages messages) {
        return new StartingOffsets(fixed, fresh, reset, owner, messages);
    }

    /** The end of each partition, or its first message at or after an instant. */
    static OffsetsInitializer fixed(String position, String rule) {
        return position.equals("latest")
                ? OffsetsInitializer.latest()
                : OffsetsInitializer.timestamp(instant(position, rule).toEpochMilli());
    }

    static Instant instant(String position, String rule) {
        try {
            return OffsetDateTime.parse(position).toInstant();
        } catch (DateTimeException e) {
            throw new JobException(rule + " or an instant, such as 2026-01-01T00:00:00Z");
        }
    }

    @Override
    public Map<TopicPartition, Long> getPartitionOffsets(
            Collection<TopicPartition> partitions, PartitionOffsetsRetriever kafka) {
        if (needed != null) {
            needed.requireIn(partitions, kafka);
        }
        Map<TopicPartition, Long> offsets = new HashMap<>(fixed.getPartitionOffsets(partitions, kafka));
        Map<TopicPartition, Long> committed =
                fresh == FreshStart.EARLIEST || partitions.isEmpty() ? Map.of() : kafka.committedOffsets(partitions);
        if (fresh == FreshStart.COMMITTED) {
            offsets.putAll(committed);
        } else if (committed.values().stream().anyMatch(offset -> offset > 0)) {
            throw new DataException(
                    "the consumer group has committed offsets of " + owner
                            + ", but the job starts without the state that it had there, so its results would be wrong."
                            + " To go on, pass --restore with its last savepoint or its checkpoint folder."
                            + " To read the topic again, give the source start: earliest. To go on without that state, give it start: committed.");
        }
        return offsets;
    }

    @Override
    public org.apache.kafka.clients.consumer.OffsetResetStrategy getAutoOffsetResetStrategy() {
        return reset;
    }
}
