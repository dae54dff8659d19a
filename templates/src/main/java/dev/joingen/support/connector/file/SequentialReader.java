package dev.joingen.support.connector.file;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.util.CheckpointedPosition;
import org.apache.flink.connector.file.src.util.RecordAndPosition;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.metrics.Counter;
import org.jspecify.annotations.Nullable;

/**
 * Reads one file after another, in the task's own thread. Flink's reader starts a thread for each file, and on Flink 2.2 some of
 * those never end: the job then stalls at its end, and its JVM never exits.
 */
final class SequentialReader<T> implements SourceReader<T, FileSourceSplit> {
    private final SourceReaderContext context;
    private final BulkFormat<T, FileSourceSplit> format;
    private final Counter recordsIn;

    /** The first is being read. A restore at a lower parallelism brings several. */
    private final Deque<FileSourceSplit> files = new ArrayDeque<>();

    private CompletableFuture<Void> available = new CompletableFuture<>();
    private boolean noMoreFiles;
    private BulkFormat.@Nullable Reader<T> reader;
    private BulkFormat.@Nullable RecordIterator<T> batch;

    /** The last record that was emitted from the first file. */
    private @Nullable RecordAndPosition<T> last;

    SequentialReader(SourceReaderContext context, BulkFormat<T, FileSourceSplit> format) {
        this.context = context;
        this.format = format;
        this.recordsIn = context.metricGroup().getIOMetricGroup().getNumRecordsInCounter();
    }

    @Override
    public void start() {
        requestFile();
    }

    private void requestFile() {
        if (files.isEmpty()) {
            context.sendSplitRequest();
        }
    }

    @Override
    public InputStatus pollNext(ReaderOutput<T> output) throws IOException {
        if (files.isEmpty()) {
            available = available.isDone() ? new CompletableFuture<>() : available;
            return noMoreFiles ? InputStatus.END_OF_INPUT : InputStatus.NOTHING_AVAILABLE;
        }
        RecordAndPosition<T> record = next();
        if (record != null) {
            last = record;
            recordsIn.inc();
            output.collect(record.getRecord());
        } else {
            close();
            output.releaseOutputForSplit(files.remove().splitId());
            requestFile();
        }
        return InputStatus.MORE_AVAILABLE;
    }

    /** Null at the end of the file. */
    private @Nullable RecordAndPosition<T> next() throws IOException {
        if (reader == null) {
            reader = format.restoreReader(context.getConfiguration(), files.element());
        }
        RecordAndPosition<T> record = batch == null ? null : batch.next();
        if (record != null) {
            return record;
        }
        batch = reader.readBatch();
        return batch == null ? null : batch.next();
    }

    @Override
    public List<FileSourceSplit> snapshotState(long checkpoint) {
        List<FileSourceSplit> unfinished = new ArrayList<>(files);
        if (last != null) {
            unfinished.set(
                    0,
                    files.element()
                            .updateWithCheckpointedPosition(
                                    new CheckpointedPosition(last.getOffset(), last.getRecordSkipCount())));
        }
        return unfinished;
    }

    @Override
    public CompletableFuture<Void> isAvailable() {
        return available;
    }

    @Override
    public void addSplits(List<FileSourceSplit> more) {
        files.addAll(more);
        available.complete(null);
    }

    @Override
    public void notifyNoMoreSplits() {
        noMoreFiles = true;
        available.complete(null);
    }

    /** Closes the file that is being read. */
    @Override
    public void close() throws IOException {
        if (reader != null) {
            reader.close();
        }
        reader = null;
        last = null;
    }
}
