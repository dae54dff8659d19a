package dev.joingen.support.connector.kafka;

import dev.joingen.support.job.SourceRecord;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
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
        KafkaSource<SourceRecord<T>> kafka,
        @Nullable GroupOffsets group,
        @Nullable Pacing pacing,
        @Nullable InitialLoad load,
        @Nullable QuietPartitions quiet)
        implements Source<SourceRecord<T>, KafkaPartitionSplit, KafkaSourceEnumState> {
    private static final long POLL_MILLIS = 250;

    /** How the source keeps in step with the job's others. */
    record Pacing(UUID job, Properties connection, ReaderPace<?> reader) implements Serializable {
        /** The connection's properties hold secrets. */
        @Override
        public String toString() {
            return "Pacing[" + job + "]";
        }
    }

    /** The reader has all the partitions that it is to get for now. */
    record Dealt() implements SourceEvent {}

    @Override
    public Boundedness getBoundedness() {
        return kafka.getBoundedness();
    }

    @Override
    public SourceReader<SourceRecord<T>, KafkaPartitionSplit> createReader(SourceReaderContext context)
            throws Exception {
        ReaderPace<?> pace = pacing == null ? null : pacing.reader();
        if (pace != null) {
            pace.open(context);
        }
        if (load != null) {
            load.open();
        }
        if (quiet != null) {
            quiet.open();
        }
        return new PartitionReader<>(kafka.createReader(context), group, pace, load, quiet);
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

    private SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> dealing(
            SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> enumerator,
            SplitEnumeratorContext<KafkaPartitionSplit> context) {
        return new Dealer(
                enumerator,
                context,
                getBoundedness() != Boundedness.BOUNDED,
                new HashSet<>(),
                pacing == null ? null : new Pacer(pacing.job(), pacing.connection()));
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
            boolean endless,
            Set<Integer> untold,
            @Nullable Pacer pacer)
            implements SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> {
        @Override
        public void start() {
            kafka.start();
            // In a finite source, a reader without a partition ends by itself.
            if (endless) {
                context.callAsync(() -> true, (result, failure) -> tell(), POLL_MILLIS, POLL_MILLIS);
            }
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
            // The connector for Flink 1.20 says so while its one worker thread still prepares the partitions. This call
            // comes after that.
            Set<Integer> ready = Set.copyOf(untold);
            context.callAsync(
                    () -> true,
                    (result, failure) -> ready.stream()
                            .filter(reader -> context.registeredReaders().containsKey(reader) && untold.remove(reader))
                            .forEach(reader -> context.sendEventToSourceReader(reader, new Dealt())));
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
            if (pacer != null) {
                pacer.restart(reader);
            }
        }

        @Override
        public void handleSourceEvent(int reader, SourceEvent event) {
            if (!(event instanceof ReaderProgress progress)) {
                kafka.handleSourceEvent(reader, event);
            } else if (pacer != null && context.registeredReaders().containsKey(reader)) {
                context.sendEventToSourceReader(reader, pacer.judge(reader, progress));
            }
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
            try (pacer) {
                kafka.close();
            }
        }
    }
}
