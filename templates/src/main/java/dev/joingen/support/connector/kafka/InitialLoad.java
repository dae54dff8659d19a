package dev.joingen.support.connector.kafka;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Tells when a reader has read all that its partitions had at its start. Counting messages would not, since a partition may end in a
 * transaction's marker. So Flink's reader first gets each partition only up to its end, and then the rest of it.
 */
final class InitialLoad implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Properties connection;

    /** The rest of each partition, or null once the load is over. */
    private transient @Nullable Map<TopicPartition, KafkaPartitionSplit> rests;

    InitialLoad(Properties source) {
        this.connection = BrokerClient.connection(source);
    }

    void open() {
        rests = new HashMap<>();
    }

    boolean isUnderWay() {
        return rests != null;
    }

    /** What Flink's reader is to get of these partitions now. */
    List<KafkaPartitionSplit> firstParts(List<KafkaPartitionSplit> partitions) {
        if (rests == null || partitions.isEmpty()) {
            return partitions;
        }
        Map<TopicPartition, Long> ends = endsOf(partitions);
        List<KafkaPartitionSplit> parts = new ArrayList<>();
        for (KafkaPartitionSplit whole : partitions) {
            TopicPartition partition = whole.getTopicPartition();
            long end = Math.max(whole.getStartingOffset(), requireNonNull(ends.get(partition)));
            parts.add(new KafkaPartitionSplit(partition, whole.getStartingOffset(), end));
            // Flink's reader would go on using the first part's stop, unless it gets another.
            rests.put(partition, new KafkaPartitionSplit(partition, end, Long.MAX_VALUE));
        }
        return parts;
    }

    /** Committed rows may lie behind an open transaction, so the load goes to the very end and waits for that transaction. */
    private Map<TopicPartition, Long> endsOf(List<KafkaPartitionSplit> partitions) {
        try (Admin admin = Admin.create(connection)) {
            return BrokerClient.ends(
                    admin,
                    partitions.stream()
                            .map(KafkaPartitionSplit::getTopicPartition)
                            .toList(),
                    new ListOffsetsOptions(IsolationLevel.READ_UNCOMMITTED));
        }
    }

    /** Ends the load, and returns what Flink's reader is to get next. */
    List<KafkaPartitionSplit> finish() {
        List<KafkaPartitionSplit> next = List.copyOf(requireNonNull(rests).values());
        rests = null;
        return next;
    }

    /** For a checkpoint: where each partition is, without any stop. Flink's reader has only those that it is reading. */
    List<KafkaPartitionSplit> positions(List<KafkaPartitionSplit> beingRead) {
        Map<TopicPartition, KafkaPartitionSplit> all = new HashMap<>(rests == null ? Map.of() : rests);
        beingRead.forEach(part -> all.put(part.getTopicPartition(), part));
        return all.values().stream()
                .map(part -> new KafkaPartitionSplit(part.getTopicPartition(), part.getStartingOffset()))
                .toList();
    }
}
