package dev.joingen.support.connector.kafka;

import java.io.Serializable;
import java.util.List;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.kafka.common.TopicPartition;

/**
 * What a reader tells its enumerator as it reads, and while it waits.
 *
 * @param messages how many it has read since it started
 */
record ReaderProgress(long messages, List<Position> partitions) implements SourceEvent {
    /**
     * Where the reader is in one partition.
     *
     * @param stop the offset at which it will stop
     * @param time the event time of its latest row, which unlike the greatest is not spoiled for good by one wrong clock
     */
    record Position(TopicPartition partition, long offset, long stop, long time) implements Serializable {}

    /** The enumerator's reply. */
    record Verdict(boolean waits) implements SourceEvent {}
}
