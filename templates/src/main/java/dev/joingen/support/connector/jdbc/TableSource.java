package dev.joingen.support.connector.jdbc;

import dev.joingen.support.connector.Reading;
import dev.joingen.support.job.SourceRecord;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.util.InstantiationUtil;
import org.jspecify.annotations.Nullable;

/** A table as a finite source. Its one split is a {@link TableScan}, which the first reader that asks gets. */
record TableSource<T, E>(JdbcInput table, Reading<T, E> reading)
        implements Source<SourceRecord<E>, TableScan.Position, List<TableScan.Position>> {
    @Override
    public Boundedness getBoundedness() {
        return Boundedness.BOUNDED;
    }

    @Override
    public SourceReader<SourceRecord<E>, TableScan.Position> createReader(SourceReaderContext context) {
        return new Reader<>(this, context);
    }

    @Override
    public SplitEnumerator<TableScan.Position, List<TableScan.Position>> createEnumerator(
            SplitEnumeratorContext<TableScan.Position> context) {
        return restoreEnumerator(context, List.of(TableScan.Position.START));
    }

    @Override
    public SplitEnumerator<TableScan.Position, List<TableScan.Position>> restoreEnumerator(
            SplitEnumeratorContext<TableScan.Position> context, List<TableScan.Position> unassigned) {
        return new Enumerator(context, new ArrayDeque<>(unassigned));
    }

    @Override
    public SimpleVersionedSerializer<TableScan.Position> getSplitSerializer() {
        return new JavaSerializer<>();
    }

    @Override
    public SimpleVersionedSerializer<List<TableScan.Position>> getEnumeratorCheckpointSerializer() {
        return new JavaSerializer<>();
    }

    /** A position has a key's values as the driver gives them, whatever their types are. */
    private record JavaSerializer<V>() implements SimpleVersionedSerializer<V> {
        @Override
        public int getVersion() {
            return 1;
        }

        @Override
        public byte[] serialize(V value) throws IOException {
            return InstantiationUtil.serializeObject(value);
        }

        @Override
        public V deserialize(int version, byte[] bytes) throws IOException {
            try {
                return InstantiationUtil.deserializeObject(bytes, getClass().getClassLoader());
            } catch (ClassNotFoundException e) {
                throw new IOException(e);
            }
        }
    }

    private record Enumerator(SplitEnumeratorContext<TableScan.Position> context, Deque<TableScan.Position> unassigned)
            implements SplitEnumerator<TableScan.Position, List<TableScan.Position>> {
        @Override
        public void start() {}

        @Override
        public void addReader(int reader) {}

        @Override
        public void handleSplitRequest(int reader, @Nullable String host) {
            if (context.registeredReaders().containsKey(reader)) {
                if (!unassigned.isEmpty()) {
                    context.assignSplit(unassigned.remove(), reader);
                }
                context.signalNoMoreSplits(reader);
            }
        }

        @Override
        public void addSplitsBack(List<TableScan.Position> splits, int reader) {
            unassigned.addAll(splits);
        }

        @Override
        public List<TableScan.Position> snapshotState(long checkpoint) {
            return new ArrayList<>(unassigned);
        }

        @Override
        public void close() {}
    }

    private static final class Reader<T, E> implements SourceReader<SourceRecord<E>, TableScan.Position> {
        private final TableSource<T, E> source;
        private final SourceReaderContext context;
        private final CompletableFuture<Void> answered = new CompletableFuture<>();
        private @Nullable TableScan<T, E> scan;

        Reader(TableSource<T, E> source, SourceReaderContext context) {
            this.source = source;
            this.context = context;
        }

        @Override
        public void start() {
            context.sendSplitRequest();
        }

        @Override
        public void addSplits(List<TableScan.Position> splits) {
            splits.forEach(from -> scan = new TableScan<>(source.table(), source.reading(), from));
        }

        @Override
        public void notifyNoMoreSplits() {
            answered.complete(null);
        }

        @Override
        public CompletableFuture<Void> isAvailable() {
            return answered;
        }

        @Override
        public InputStatus pollNext(ReaderOutput<SourceRecord<E>> output) throws IOException {
            if (!answered.isDone()) {
                return InputStatus.NOTHING_AVAILABLE;
            }
            if (scan == null) {
                return InputStatus.END_OF_INPUT;
            }
            SourceRecord<E> record = scan.next();
            if (record != null) {
                output.collect(record);
            } else {
                output.releaseOutputForSplit(scan.position().splitId());
                close();
            }
            return InputStatus.MORE_AVAILABLE;
        }

        @Override
        public List<TableScan.Position> snapshotState(long checkpoint) {
            return scan == null ? List.of() : List.of(scan.position());
        }

        @Override
        public void close() throws IOException {
            if (scan != null) {
                scan.close();
                scan = null;
            }
        }
    }
}
