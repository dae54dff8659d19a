package dev.joingen.support.connector.kafka;

import dev.joingen.support.DataException;
import dev.joingen.support.job.SourceRecord;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.util.ExceptionUtils;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Flink's reader of Kafka, which is idle while it has no partition, and has its group's offsets committed when it stops. */
@SuppressWarnings("try") // Flink's interface lets close throw anything.
final class PartitionReader<T> implements SourceReader<SourceRecord<T>, KafkaPartitionSplit> {
    private static final Logger LOG = LoggerFactory.getLogger(PartitionReader.class);

    private final SourceReader<SourceRecord<T>, KafkaPartitionSplit> kafka;
    private final CompletableFuture<Void> dealt = new CompletableFuture<>();
    private final @Nullable GroupOffsets group;
    private final List<String> stops = new ArrayList<>();
    private boolean mayBeEmpty = true;
    private boolean stopped;

    /** The first checkpoint that knows that the reader has stopped. */
    private long lastCheckpoint = Long.MAX_VALUE;

    /** The group is that of a finite source that commits. */
    PartitionReader(SourceReader<SourceRecord<T>, KafkaPartitionSplit> kafka, @Nullable GroupOffsets group) {
        this.kafka = kafka;
        this.group = group;
    }

    @Override
    public void start() {
        kafka.start();
    }

    @Override
    public InputStatus pollNext(ReaderOutput<SourceRecord<T>> output) throws Exception {
        if (mayBeEmpty && dealt.isDone()) {
            mayBeEmpty = false;
            output.markIdle();
        }
        try {
            InputStatus status = kafka.pollNext(output);
            if (status == InputStatus.END_OF_INPUT && !stopped) {
                stopped = true;
                stops.forEach(offset -> output.collect(SourceRecord.stoppedAt(offset)));
            }
            return status;
        } catch (RuntimeException e) {
            Optional<OffsetOutOfRangeException> gap = ExceptionUtils.findThrowable(e, OffsetOutOfRangeException.class);
            if (gap.isEmpty()) {
                throw e;
            }
            throw new DataException(
                    "Kafka no longer has the messages at " + gap.get().offsetOutOfRangePartitions()
                            + ", which were not read yet. To go on without them, give the source properties: {auto.offset.reset: earliest}");
        }
    }

    @Override
    public CompletableFuture<Void> isAvailable() {
        return mayBeEmpty ? kafka.isAvailable().acceptEither(dealt, ready -> {}) : kafka.isAvailable();
    }

    @Override
    public void handleSourceEvents(SourceEvent event) {
        if (event instanceof PartitionAwareSource.Dealt) {
            dealt.complete(null);
        } else {
            kafka.handleSourceEvents(event);
        }
    }

    @Override
    public void addSplits(List<KafkaPartitionSplit> partitions) {
        mayBeEmpty &= partitions.isEmpty();
        for (KafkaPartitionSplit partition : partitions) {
            partition
                    .getStoppingOffset()
                    .filter(offset -> group != null && offset >= 0)
                    .ifPresent(offset -> stops.add(GroupOffsets.text(partition.getTopicPartition(), offset)));
        }
        kafka.addSplits(partitions);
    }

    @Override
    public void pauseOrResumeSplits(Collection<String> paused, Collection<String> resumed) {
        kafka.pauseOrResumeSplits(paused, resumed);
    }

    @Override
    public void notifyNoMoreSplits() {
        kafka.notifyNoMoreSplits();
    }

    @Override
    public List<KafkaPartitionSplit> snapshotState(long checkpoint) {
        if (stopped) {
            lastCheckpoint = Math.min(lastCheckpoint, checkpoint);
        }
        return kafka.snapshotState(checkpoint);
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) throws Exception {
        if (group == null || checkpoint < lastCheckpoint) {
            kafka.notifyCheckpointComplete(checkpoint);
        } else if (!stops.isEmpty()) {
            group.advanceTo(stops).ifPresent(LOG::warn);
            stops.clear();
        }
    }

    @Override
    public void notifyCheckpointAborted(long checkpoint) throws Exception {
        kafka.notifyCheckpointAborted(checkpoint);
    }

    @Override
    public void close() throws Exception {
        kafka.close();
    }
}
