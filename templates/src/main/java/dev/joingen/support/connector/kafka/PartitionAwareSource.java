package dev.joingen.support.connector.kafka;

import dev.joingen.support.job.SourceRecord;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.enumerator.KafkaSourceEnumState;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.util.FlinkRuntimeException;
import org.jspecify.annotations.Nullable;

/**
 * Flink's Kafka source, in which a reader without a partition does not hold time back. A reader cannot tell by itself
 * whether its partitions are still to come, so the enumerator says when they have all been dealt.
 */
record PartitionAwareSource<T>(
        KafkaSource<SourceRecord<T>> kafka, @Nullable GroupOffsets group)
        implements Source<SourceRecord<T>, KafkaPartitionSplit, KafkaSourceEnumState> {
    private static final long POLL_MILLIS = 250;

    /** The reader has all the partitions that it is to get for now. */
    record Dealt() implements SourceEvent {}

    @Override
    public Boundedness getBoundedness() {
        return kafka.getBoundedness();
    }

    @Override
    public SourceReader<SourceRecord<T>, KafkaPartitionSplit> createReader(SourceReaderContext context)
            throws Exception {
        return new PartitionReader<>(kafka.createReader(context), group);
    }

    @Override
    public SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> createEnumerator(
            SplitEnumeratorContext<KafkaPartitionSplit> context) {
        return dealing(kafka.createEnumerator(context), context);
    }

    @Override
    public SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> restoreEnumerator(
            SplitEnumeratorContext<KafkaPartitionSplit> context, KafkaSourceEnumState saved) throws IOException {
        return dealing(kafka.restoreEnumerator(context, saved), context);
    }

    /** In a finite source, such a reader ends by itself. */
    private SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> dealing(
            SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> enumerator,
            SplitEnumeratorContext<KafkaPartitionSplit> context) {
        return getBoundedness() == Boundedness.BOUNDED ? enumerator : new Dealer(enumerator, context, new HashSet<>());
    }

    @Override
    public SimpleVersionedSerializer<KafkaPartitionSplit> getSplitSerializer() {
        return kafka.getSplitSerializer();
    }

    @Override
    public SimpleVersionedSerializer<KafkaSourceEnumState> getEnumeratorCheckpointSerializer() {
        return kafka.getEnumeratorCheckpointSerializer();
    }

    private record Dealer(
            SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> kafka,
            SplitEnumeratorContext<KafkaPartitionSplit> context,
            Set<Integer> untold)
            implements SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> {
        @Override
        public void start() {
            kafka.start();
            context.callAsync(() -> true, (result, failure) -> tell(), POLL_MILLIS, POLL_MILLIS);
        }

        private void tell() {
            untold.retainAll(context.registeredReaders().keySet());
            try {
                if (untold.isEmpty() || !isDealt(kafka.snapshotState(0))) {
                    return;
                }
            } catch (Exception e) {
                throw new FlinkRuntimeException(e);
            }
            untold.forEach(reader -> context.sendEventToSourceReader(reader, new Dealt()));
            untold.clear();
        }

        /** A partition stays unassigned until its reader has registered. */
        private boolean isDealt(KafkaSourceEnumState state) {
            return state.initialDiscoveryFinished()
                    && context.registeredReaders().size() == context.currentParallelism();
        }

        @Override
        public void addReader(int reader) {
            kafka.addReader(reader);
            untold.add(reader);
        }

        @Override
        public void handleSplitRequest(int reader, @Nullable String host) {
            kafka.handleSplitRequest(reader, host);
        }

        @Override
        public void addSplitsBack(List<KafkaPartitionSplit> partitions, int reader) {
            kafka.addSplitsBack(partitions, reader);
        }

        @Override
        public KafkaSourceEnumState snapshotState(long checkpoint) throws Exception {
            return kafka.snapshotState(checkpoint);
        }

        @Override
        public void close() throws IOException {
            kafka.close();
        }
    }
}
