package dev.joingen.support.connector.kafka;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.ToLongFunction;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Tells when a reader has read all that its partitions had at its start. */
final class InitialLoad implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Properties connection;

    /** What the reader emits once it is loaded. A lookup combines a table's with its left rows' own, so that one is early. */
    final long watermark;

    /** The partitions that are not loaded yet, each with its end. It is null once the load is over. */
    private transient @Nullable Deque<Map.Entry<TopicPartition, Long>> unloaded;

    InitialLoad(Properties source, long watermark) {
        this.watermark = watermark;
        this.connection = BrokerClient.connection(source);
    }

    void open() {
        unloaded = new ArrayDeque<>();
    }

    boolean isUnderWay() {
        return unloaded != null;
    }

    void add(List<KafkaPartitionSplit> partitions) {
        if (unloaded != null && !partitions.isEmpty()) {
            unloaded.addAll(endsOf(partitions).entrySet());
        }
    }

    /** Whether the load is under way, and has nothing left to read. The function gives the first offset at which a partition may have an unread message. */
    boolean isComplete(ToLongFunction<TopicPartition> next) {
        while (unloaded != null
                && !unloaded.isEmpty()
                && Math.max(0, next.applyAsLong(unloaded.element().getKey()))
                        >= unloaded.element().getValue()) {
            unloaded.remove();
        }
        return unloaded != null && unloaded.isEmpty();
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

    void finish() {
        unloaded = null;
    }
}
