package dev.joingen.support.connector.file;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.assigners.FileSplitAssigner;
import org.jspecify.annotations.Nullable;

/** Hands out files in the order of their names, which Flink's own assigners do not. */
final class NameOrderAssigner implements FileSplitAssigner {
    private final Queue<FileSourceSplit> files =
            new PriorityQueue<>(Comparator.comparing(file -> file.path().toString()));

    NameOrderAssigner(Collection<FileSourceSplit> files) {
        this.files.addAll(files);
    }

    @Override
    public Optional<FileSourceSplit> getNext(@Nullable String host) {
        return Optional.ofNullable(files.poll());
    }

    @Override
    public void addSplits(Collection<FileSourceSplit> more) {
        files.addAll(more);
    }

    @Override
    public Collection<FileSourceSplit> remainingSplits() {
        return List.copyOf(files);
    }
}
