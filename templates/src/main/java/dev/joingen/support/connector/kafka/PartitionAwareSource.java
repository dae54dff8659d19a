package dev.joingen.support.connector.kafka;

import dev.joingen.support.job.SourceRecord;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Properties;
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
 * whether its partitions are still to come, so it asks the enumerator.
 */
record PartitionAwareSource<T>(
        KafkaSource<SourceRecord<T>> kafka,
        @Nullable GroupOffsets group,
        @Nullable Pacing pacing,
        @Nullable InitialLoad load,
        @Nullable QuietPartitions quiet,
        @Nullable Cutoff<?> cutoff)
        implements Source<SourceRecord<T>, KafkaPartitionSplit, KafkaSourceEnumState> {
    /** How the source keeps in step with the job's others. */
    record Pacing(UUID job, Properties connection, ReaderPace<?> reader) implements Serializable {
        /** The connection's properties hold secrets. */
        @Override
        public String toString() {
            return "Pacing[" + job + "]";
        }
    }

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
        if (cutoff != null) {
            cutoff.open();
        }
        // In a finite source, a reader without a partition ends by itself.
        Dealing dealing = new Dealing(context, getBoundedness() != Boundedness.BOUNDED);
        return new PartitionReader<>(kafka.createReader(context), dealing, group, pace, load, quiet, cutoff);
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
        return new Dealer(enumerator, context, pacing == null ? null : new Pacer(pacing.job(), pacing.connection()));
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
            @Nullable Pacer pacer)
            implements SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> {
        @Override
        public void start() {
            kafka.start();
        }

        private void tellIfDealt(int reader) {
            try {
                if (!isDealt(kafka.snapshotState(0))) {
                    return;
                }
            } catch (Exception e) {
                throw new FlinkRuntimeException(e);
            }
            // The connector for Flink 1.20 says so while its one worker thread still prepares the partitions. This call
            // comes after that.
            context.callAsync(() -> true, (result, failure) -> reply(reader, new Dealing.Done()));
        }

        private void reply(int reader, SourceEvent event) {
            if (context.registeredReaders().containsKey(reader)) {
                context.sendEventToSourceReader(reader, event);
            }
        }

        /** A partition stays unassigned until its reader has registered. */
        private boolean isDealt(KafkaSourceEnumState state) {
            return state.initialDiscoveryFinished()
                    && context.registeredReaders().size() == context.currentParallelism();
        }

        @Override
        public void addReader(int reader) {
            kafka.addReader(reader);
            if (pacer != null) {
                pacer.restart(reader);
            }
        }

        @Override
        public void handleSourceEvent(int reader, SourceEvent event) {
            if (event instanceof Dealing.Question) {
                tellIfDealt(reader);
            } else if (!(event instanceof ReaderProgress progress)) {
                kafka.handleSourceEvent(reader, event);
            } else if (pacer != null) {
                reply(reader, pacer.judge(reader, progress));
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
