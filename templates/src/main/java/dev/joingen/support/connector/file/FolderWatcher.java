package dev.joingen.support.connector.file;

import dev.joingen.support.job.Locations;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.PendingSplitsCheckpoint;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Hands out a folder's files as they appear. It has the state of Flink's enumerator, which remembers every path for ever. This one forgets a
 * file that is gone.
 */
final class FolderWatcher implements SplitEnumerator<FileSourceSplit, PendingSplitsCheckpoint<FileSourceSplit>> {
    private static final Logger LOG = LoggerFactory.getLogger(FolderWatcher.class);

    private final SplitEnumeratorContext<FileSourceSplit> context;
    private final Path folder;
    private final Duration interval;
    private final NameOrderAssigner unread;
    private final Set<Path> known;
    private final Set<Integer> waitingReaders = new LinkedHashSet<>();

    FolderWatcher(
            SplitEnumeratorContext<FileSourceSplit> context,
            Path folder,
            Duration interval,
            PendingSplitsCheckpoint<FileSourceSplit> state) {
        this.context = context;
        this.folder = folder;
        this.interval = interval;
        this.unread = new NameOrderAssigner(state.getSplits());
        this.known = new HashSet<>(state.getAlreadyProcessedPaths());
    }

    @Override
    public void start() {
        FileListing listing = new FileListing();
        context.callAsync(
                () -> listing.enumerateSplits(new Path[] {folder}, 1), this::takeListing, 0, interval.toMillis());
    }

    private void takeListing(Collection<FileSourceSplit> files, @Nullable Throwable failure) {
        if (failure != null) {
            LOG.warn("Cannot list {}, and will try again.", Locations.shown(folder), failure);
            return;
        }
        // A volume that is not mounted looks like an empty folder. All its files would be read twice once it was back.
        if (!files.isEmpty()) {
            known.retainAll(files.stream().map(FileSourceSplit::path).collect(Collectors.toSet()));
        }
        unread.addSplits(files.stream().filter(file -> known.add(file.path())).toList());
        assign();
    }

    @Override
    public void handleSplitRequest(int reader, @Nullable String host) {
        waitingReaders.add(reader);
        assign();
    }

    private void assign() {
        waitingReaders.retainAll(context.registeredReaders().keySet());
        for (Iterator<Integer> readers = waitingReaders.iterator(); readers.hasNext(); ) {
            Optional<FileSourceSplit> file = unread.getNext(null);
            if (file.isEmpty()) {
                return;
            }
            context.assignSplit(file.get(), readers.next());
            readers.remove();
        }
    }

    @Override
    public void addSplitsBack(List<FileSourceSplit> files, int reader) {
        unread.addSplits(files);
    }

    @Override
    public void addReader(int reader) {}

    @Override
    public PendingSplitsCheckpoint<FileSourceSplit> snapshotState(long checkpoint) {
        return PendingSplitsCheckpoint.fromCollectionSnapshot(unread.remainingSplits(), known);
    }

    @Override
    public void close() {}
}
