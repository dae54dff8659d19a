package dev.joingen.support.connector.history;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.job.SourceRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.util.FlinkRuntimeException;
import org.jspecify.annotations.Nullable;

/** Runs the reader of a sequence's current source. */
@SuppressWarnings("try") // Flink's interface lets close throw anything.
final class SequenceReader<T> implements SourceReader<SourceRecord<T>, SourceSequence.Split> {
    private static final long NONE = Long.MAX_VALUE;

    /** Between two sources, a reader goes through these in order. */
    private enum Pause {
        FOR_A_CHECKPOINT,
        TO_REPORT,
        FOR_THE_NEXT_SOURCE
    }

    private final SourceSequence<T> sequence;
    private final SourceReaderContext context;

    /** They are read once the enumerator has named the current source, which is theirs. */
    private final List<SourceSequence.Split> restored = new ArrayList<>();

    private int index;
    private @Nullable SourceReader<SourceRecord<T>, SourceSplit> current;
    private @Nullable HistoryOutput<T> history;
    private Pause pause = Pause.FOR_THE_NEXT_SOURCE;
    private CompletableFuture<Void> endOfPause = new CompletableFuture<>();

    /** The first checkpoint after the last record of a history. */
    private long checkpointAtEnd = NONE;

    SequenceReader(SourceSequence<T> sequence, SourceReaderContext context) {
        this.sequence = sequence;
        this.context = context;
    }

    @Override
    public void start() {}

    @Override
    public void handleSourceEvents(SourceEvent event) {
        if (event instanceof SourceSequence.Begin next) {
            begin(next.source());
        } else if (current != null && event instanceof SourceSequence.NoMoreSplits) {
            current.notifyNoMoreSplits();
        } else if (current != null) {
            current.handleSourceEvents(event);
        }
    }

    private void begin(int source) {
        index = source;
        try {
            current = sequence.get(source).createReader(context);
        } catch (Exception e) {
            throw new FlinkRuntimeException(e);
        }
        if (!restored.isEmpty()) {
            addSplits(restored);
            restored.clear();
        }
        current.start();
        endOfPause.complete(null);
    }

    @Override
    public void addSplits(List<SourceSequence.Split> splits) {
        if (current == null) {
            restored.addAll(splits);
        } else {
            current.addSplits(splits.stream().map(SourceSequence.Split::split).toList());
        }
    }

    @Override
    public InputStatus pollNext(ReaderOutput<SourceRecord<T>> output) throws Exception {
        if (current == null) {
            // It reports only from here, since a reader that is being stopped is not polled, and must get no answer.
            if (pause == Pause.TO_REPORT) {
                context.sendSourceEventToCoordinator(new SourceSequence.Finished());
                pauseUntil(Pause.FOR_THE_NEXT_SOURCE);
            }
            return InputStatus.NOTHING_AVAILABLE;
        }
        if (!sequence.isHistory(index)) {
            return current.pollNext(output);
        }
        history = history != null ? history : new HistoryOutput<>(output, index);
        InputStatus status = current.pollNext(history);
        if (status != InputStatus.END_OF_INPUT) {
            return status;
        }
        history.close();
        history = null;
        current.close();
        current = null;
        pauseUntil(sequence.hasCheckpoints() ? Pause.FOR_A_CHECKPOINT : Pause.TO_REPORT);
        return InputStatus.MORE_AVAILABLE;
    }

    private void pauseUntil(Pause next) {
        pause = next;
        checkpointAtEnd = NONE;
        endOfPause = new CompletableFuture<>();
    }

    @Override
    public CompletableFuture<Void> isAvailable() {
        return current == null ? endOfPause : current.isAvailable();
    }

    @Override
    public List<SourceSequence.Split> snapshotState(long checkpoint) {
        if (current == null) {
            checkpointAtEnd = Math.min(checkpointAtEnd, checkpoint);
            return List.copyOf(restored);
        }
        return current.snapshotState(checkpoint).stream()
                .map(split -> new SourceSequence.Split(index, split))
                .toList();
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) throws Exception {
        if (current != null) {
            current.notifyCheckpointComplete(checkpoint);
        } else if (pause == Pause.FOR_A_CHECKPOINT && checkpoint >= checkpointAtEnd) {
            pause = Pause.TO_REPORT;
            endOfPause.complete(null);
        }
    }

    @Override
    public void notifyCheckpointAborted(long checkpoint) throws Exception {
        if (current != null) {
            current.notifyCheckpointAborted(checkpoint);
        }
    }

    @Override
    public void notifyNoMoreSplits() {
        requireNonNull(current).notifyNoMoreSplits();
    }

    @Override
    public void close() throws Exception {
        if (current != null) {
            current.close();
        }
    }
}
