package dev.joingen.support.connector.file;

import java.time.Duration;
import java.util.List;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.connector.file.src.AbstractFileSource;
import org.apache.flink.connector.file.src.ContinuousEnumerationSettings;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.FileSourceSplitSerializer;
import org.apache.flink.connector.file.src.PendingSplitsCheckpoint;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.jspecify.annotations.Nullable;

/** Flink's file source, with its state, and with a {@link SequentialReader} and a {@link FolderWatcher}. */
final class FolderSource<T> extends AbstractFileSource<T, FileSourceSplit> {
    private static final long serialVersionUID = 1L;

    private final Path path;
    private final BulkFormat<T, FileSourceSplit> format;
    private final @Nullable Duration watch;

    /** It looks for new files as often as {@code watch} says, unless that is null. */
    FolderSource(Path path, BulkFormat<T, FileSourceSplit> format, @Nullable Duration watch) {
        super(
                new Path[] {path},
                FileListing::new,
                NameOrderAssigner::new,
                format,
                watch == null ? null : new ContinuousEnumerationSettings(watch));
        this.path = path;
        this.format = format;
        this.watch = watch;
    }

    @Override
    public SplitEnumerator<FileSourceSplit, PendingSplitsCheckpoint<FileSourceSplit>> createEnumerator(
            SplitEnumeratorContext<FileSourceSplit> context) {
        return watch == null
                ? super.createEnumerator(context)
                : restoreEnumerator(context, PendingSplitsCheckpoint.fromCollectionSnapshot(List.of()));
    }

    @Override
    public SplitEnumerator<FileSourceSplit, PendingSplitsCheckpoint<FileSourceSplit>> restoreEnumerator(
            SplitEnumeratorContext<FileSourceSplit> context, PendingSplitsCheckpoint<FileSourceSplit> state) {
        return watch == null ? super.restoreEnumerator(context, state) : new FolderWatcher(context, path, watch, state);
    }

    @Override
    public SourceReader<T, FileSourceSplit> createReader(SourceReaderContext context) {
        return new SequentialReader<>(context, format);
    }

    @Override
    public SimpleVersionedSerializer<FileSourceSplit> getSplitSerializer() {
        return FileSourceSplitSerializer.INSTANCE;
    }
}
