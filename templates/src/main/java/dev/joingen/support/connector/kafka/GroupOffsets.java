package dev.joingen.support.connector.kafka;

import dev.joingen.support.Printable;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/**
 * Commits where a finite source has stopped, so that its group's next run begins there. Flink commits only at checkpoints, and
 * does not wait for the last commit.
 */
record GroupOffsets(String group, Properties connection) implements Serializable {
    /** An offset as text, in which form it travels from a reader to the job's {@code main}. */
    static String text(TopicPartition partition, long offset) {
        return partition.topic() + " " + partition.partition() + " " + offset;
    }

    /** Offsets only go forward: a run that reads an old stretch again does not move the group back. Returns why it failed, if it did. */
    Optional<String> advanceTo(List<String> offsets) {
        try (Admin admin = Admin.create(connection)) {
            Map<TopicPartition, OffsetAndMetadata> committed =
                    BrokerClient.await(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
            Map<TopicPartition, OffsetAndMetadata> further = new HashMap<>();
            for (String text : offsets) {
                String[] parts = text.split(" ", -1);
                TopicPartition partition = new TopicPartition(parts[0], Integer.parseInt(parts[1]));
                long offset = Long.parseLong(parts[2]);
                OffsetAndMetadata before = committed.get(partition);
                if (before == null || before.offset() < offset) {
                    further.put(partition, new OffsetAndMetadata(offset));
                }
            }
            if (!further.isEmpty()) {
                BrokerClient.await(
                        admin.alterConsumerGroupOffsets(group, further).all());
            }
            return Optional.empty();
        } catch (KafkaException e) {
            return Optional.of("The offsets of the group " + Printable.quoted(group)
                    + " are not committed, so its next run may read the same messages: "
                    + Printable.line(String.valueOf(e.getMessage())));
        }
    }
}
