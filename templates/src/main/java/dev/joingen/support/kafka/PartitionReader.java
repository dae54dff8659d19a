package dev.joingen.support.kafka;

import dev.joingen.support.DataException;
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

/** Flink's reader of Kafka, which is idle while it has no partition. */
@SuppressWarnings("try") // Flink's interface lets close throw anything.
final class PartitionReader<T> implements SourceReader<T, KafkaPartitionSplit> {
    private final SourceReader<T, KafkaPartitionSplit> kafka;
    private final CompletableFuture<Void> dealt = new CompletableFuture<>();
    private boolean mayBeEmpty = true;

    PartitionReader(SourceReader<T, KafkaPartitionSplit> kafka) {
        this.kafka = kafka;
    }

    @Override
    public void start() {
        kafka.start();
    }

    @Override
    public InputStatus pollNext(ReaderOutput<T> output) throws Exception {
        if (mayBeEmpty && dealt.isDone()) {
            mayBeEmpty = false;
            output.markIdle();
        }
        try {
            return kafka.pollNext(output);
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
        if (event instanceof Partitions.Dealt) {
            dealt.complete(null);
        } else {
            kafka.handleSourceEvents(event);
        }
    }

    @Override
    public void addSplits(List<KafkaPartitionSplit> partitions) {
        mayBeEmpty &= partitions.isEmpty();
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
        return kafka.snapshotState(checkpoint);
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) throws Exception {
        kafka.notifyCheckpointComplete(checkpoint);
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
