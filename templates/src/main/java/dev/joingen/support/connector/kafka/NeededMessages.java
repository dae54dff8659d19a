package dev.joingen.support.connector.kafka;

import static java.util.stream.Collectors.toMap;

import dev.joingen.support.DataException;
import java.io.Serializable;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer.PartitionOffsetsRetriever;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * The messages that Kafka must still have when a source begins, or its results would lack rows without a word.
 *
 * @param since the time of the first, or null if all are needed
 * @param wholeTopics those that are known to have them
 */
record NeededMessages(@Nullable Instant since, List<String> wholeTopics) implements Serializable {
    void requireIn(Collection<TopicPartition> partitions, PartitionOffsetsRetriever kafka) {
        List<TopicPartition> doubtful = partitions.stream()
                .filter(partition -> !wholeTopics.contains(partition.topic()))
                .toList();
        if (doubtful.isEmpty()) {
            return;
        }
        Map<TopicPartition, OffsetAndTimestamp> firstNeeded = since == null
                ? Map.of()
                : kafka.offsetsForTimes(doubtful.stream()
                        .collect(toMap(partition -> partition, partition -> Math.max(0, since.toEpochMilli()))));
        Map<TopicPartition, Long> ends = kafka.endOffsets(doubtful);
        kafka.beginningOffsets(doubtful).forEach((partition, first) -> {
            OffsetAndTimestamp needed = firstNeeded.get(partition);
            boolean hasAnOlderOne =
                    since != null && first < (needed != null ? needed.offset() : ends.getOrDefault(partition, 0L));
            if (first > 0 && !hasAnOlderOne) {
                throw new DataException(
                        (since == null
                                        ? "a new revision reads the topic " + partition.topic() + " again"
                                        : "the job needs the topic " + partition.topic() + " from " + since)
                                + ", but Kafka has deleted the first " + first + " messages of its partition "
                                + partition.partition()
                                + ", so results may be missing or wrong. List a source with the older rows before it. To go on with what is left, give the source start: earliest.");
            }
        });
    }
}
