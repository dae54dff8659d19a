package dev.joingen.support.connector.history;

import dev.joingen.support.connector.HistoriesUnderWay;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.apache.flink.api.connector.source.ReaderInfo;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.connector.source.SplitsAssignment;
import org.apache.flink.metrics.groups.SplitEnumeratorMetricGroup;
import org.apache.flink.util.FlinkRuntimeException;
import org.jspecify.annotations.Nullable;

/** Runs the enumerator of a sequence's current source, and goes on to the next once every reader has finished. */
final class SequenceEnumerator implements SplitEnumerator<SourceSequence.Split, SourceSequence.Progress> {
    private final SourceSequence<?> sequence;
    private final SplitEnumeratorContext<SourceSequence.Split> context;
    private final Set<Integer> finished = new HashSet<>();
    private int index;
    private SplitEnumerator<SourceSplit, Object> current;

    /** The state is null unless the source is restored. */
    SequenceEnumerator(
            SourceSequence<?> sequence,
            SplitEnumeratorContext<SourceSequence.Split> context,
            int index,
            @Nullable Object state)
            throws Exception {
        this.sequence = sequence;
        this.context = context;
        this.index = index;
        this.current = state == null
                ? sequence.get(index).createEnumerator(new OwnContext())
                : sequence.get(index).restoreEnumerator(new OwnContext(), state);
    }

    @Override
    public void start() {
        if (sequence.isHistory(index)) {
            HistoriesUnderWay.begin(this, sequence.job());
        } else {
            HistoriesUnderWay.end(this);
        }
        current.start();
    }

    @Override
    public void addReader(int reader) {
        finished.remove(reader);
        context.sendEventToSourceReader(reader, new SourceSequence.Begin(index));
        current.addReader(reader);
    }

    @Override
    public void handleSplitRequest(int reader, @Nullable String host) {
        if (reader > 0 && sequence.isHistory(index) && sequence.inOneReader().get(index)) {
            context.sendEventToSourceReader(reader, new SourceSequence.NoMoreSplits());
        } else {
            current.handleSplitRequest(reader, host);
        }
    }

    @Override
    public void handleSourceEvent(int reader, SourceEvent event) {
        if (!(event instanceof SourceSequence.Finished)) {
            current.handleSourceEvent(reader, event);
        } else if (finished.add(reader) && finished.size() == context.currentParallelism()) {
            beginNext();
        }
    }

    private void beginNext() {
        try {
            current.close();
            index++;
            current = sequence.get(index).createEnumerator(new OwnContext());
        } catch (Exception e) {
            throw new FlinkRuntimeException(e);
        }
        finished.clear();
        // Every reader must know of the source before the first of them can get a split of it.
        Set<Integer> readers = Set.copyOf(context.registeredReaders().keySet());
        readers.forEach(reader -> context.sendEventToSourceReader(reader, new SourceSequence.Begin(index)));
        start();
        readers.forEach(current::addReader);
    }

    /** Only a job without checkpoints can lose splits of an earlier source. The exception makes it start over. */
    @Override
    public void addSplitsBack(List<SourceSequence.Split> splits, int reader) {
        if (splits.stream().anyMatch(split -> split.source() != index)) {
            throw new FlinkRuntimeException("a reader has failed after a history that no checkpoint has");
        }
        finished.remove(reader);
        current.addSplitsBack(splits.stream().map(SourceSequence.Split::split).toList(), reader);
    }

    @Override
    public SourceSequence.Progress snapshotState(long checkpoint) throws Exception {
        return new SourceSequence.Progress(index, current.snapshotState(checkpoint));
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) throws Exception {
        current.notifyCheckpointComplete(checkpoint);
    }

    @Override
    public void close() throws IOException {
        HistoriesUnderWay.end(this);
        current.close();
    }

    /** What the current source's enumerator sees. */
    private final class OwnContext implements SplitEnumeratorContext<SourceSplit> {
        @Override
        public void assignSplits(SplitsAssignment<SourceSplit> assignment) {
            Map<Integer, List<SourceSequence.Split>> byReader = new HashMap<>();
            assignment
                    .assignment()
                    .forEach((reader, splits) -> byReader.put(
                            reader,
                            splits.stream()
                                    .map(split -> new SourceSequence.Split(index, split))
                                    .collect(Collectors.toList())));
            context.assignSplits(new SplitsAssignment<>(byReader));
        }

        @Override
        public void signalNoMoreSplits(int reader) {
            if (sequence.isHistory(index)) {
                context.sendEventToSourceReader(reader, new SourceSequence.NoMoreSplits());
            } else {
                context.signalNoMoreSplits(reader);
            }
        }

        @Override
        public SplitEnumeratorMetricGroup metricGroup() {
            return context.metricGroup();
        }

        @Override
        public void sendEventToSourceReader(int reader, SourceEvent event) {
            context.sendEventToSourceReader(reader, event);
        }

        @Override
        public int currentParallelism() {
            return context.currentParallelism();
        }

        @Override
        public Map<Integer, ReaderInfo> registeredReaders() {
            return context.registeredReaders();
        }

        @Override
        public <R> void callAsync(Callable<R> work, BiConsumer<R, Throwable> handler) {
            context.callAsync(work, handler);
        }

        @Override
        public <R> void callAsync(Callable<R> work, BiConsumer<R, Throwable> handler, long delay, long period) {
            context.callAsync(work, handler, delay, period);
        }

        @Override
        public void runInCoordinatorThread(Runnable work) {
            context.runInCoordinatorThread(work);
        }
    }
}
