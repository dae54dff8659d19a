package dev.joingen.benchmark;

import dev.joingen.benchmark.generated.support.serial.SerializedType;
import dev.joingen.benchmark.generated.support.serial.TransportSerializer;
import java.util.Collection;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource.NumberSequenceSplit;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * The source of both inputs, which keeps them in step. It has a watermark after every thousand rows, so that all variants see
 * the same. It emits the stretches of rows that the run hands it.
 */
final class Feed implements Source<Event, NumberSequenceSplit, Collection<NumberSequenceSplit>> {
    private static final long serialVersionUID = 1L;
    private static final int ROWS_PER_WATERMARK = 1_000;

    /** Where the source and the run meet. They are in one JVM. */
    private static volatile CompletableFuture<Stretch> next = new CompletableFuture<>();

    /** One without rows ends the input. */
    private record Stretch(IntFunction<Event> rows, int count, CompletableFuture<Void> emitted) {}

    /** It lends its splits and their serializers, which this source has no use for. */
    private final NumberSequenceSource splits = new NumberSequenceSource(0, 0);

    private final long delay;

    Feed(long delay) {
        this.delay = delay;
    }

    /** The result completes when the last row has left the source. */
    static CompletableFuture<Void> emit(IntFunction<Event> rows, int count) {
        Stretch stretch = new Stretch(rows, count, new CompletableFuture<>());
        next.complete(stretch);
        return stretch.emitted();
    }

    static CompletableFuture<Void> end() {
        return emit(
                index -> {
                    throw new NoSuchElementException();
                },
                0);
    }

    DataStream<Event> into(StreamExecutionEnvironment environment) {
        return environment.fromSource(
                this, WatermarkStrategy.noWatermarks(), "feed", new SerializedType<>(Event.class, new NeverSent()));
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.CONTINUOUS_UNBOUNDED;
    }

    @Override
    public SourceReader<Event, NumberSequenceSplit> createReader(SourceReaderContext context) {
        return new Rows();
    }

    @Override
    public SplitEnumerator<NumberSequenceSplit, Collection<NumberSequenceSplit>> createEnumerator(
            SplitEnumeratorContext<NumberSequenceSplit> context) {
        return splits.createEnumerator(context);
    }

    @Override
    public SplitEnumerator<NumberSequenceSplit, Collection<NumberSequenceSplit>> restoreEnumerator(
            SplitEnumeratorContext<NumberSequenceSplit> context, Collection<NumberSequenceSplit> saved) {
        return splits.restoreEnumerator(context, saved);
    }

    @Override
    public SimpleVersionedSerializer<NumberSequenceSplit> getSplitSerializer() {
        return splits.getSplitSerializer();
    }

    @Override
    public SimpleVersionedSerializer<Collection<NumberSequenceSplit>> getEnumeratorCheckpointSerializer() {
        return splits.getEnumeratorCheckpointSerializer();
    }

    private final class Rows implements SourceReader<Event, NumberSequenceSplit> {
        private int index;
        private long greatest = Long.MIN_VALUE;

        @Override
        public void start() {}

        @Override
        public InputStatus pollNext(ReaderOutput<Event> output) {
            Stretch stretch = next.getNow(null);
            if (stretch == null) {
                return InputStatus.NOTHING_AVAILABLE;
            }
            if (index == stretch.count()) {
                index = 0;
                next = new CompletableFuture<>();
                stretch.emitted().complete(null);
                return stretch.count() == 0 ? InputStatus.END_OF_INPUT : InputStatus.MORE_AVAILABLE;
            }
            Event event = stretch.rows().apply(index++);
            output.collect(event, event.time());
            greatest = Math.max(greatest, event.time());
            if (index % ROWS_PER_WATERMARK == 0) {
                output.emitWatermark(new Watermark(greatest - delay - 1));
            }
            return InputStatus.MORE_AVAILABLE;
        }

        @Override
        public CompletableFuture<Void> isAvailable() {
            return next.thenAccept(stretch -> {});
        }

        @Override
        public List<NumberSequenceSplit> snapshotState(long checkpoint) {
            return List.of();
        }

        @Override
        public void addSplits(List<NumberSequenceSplit> unused) {}

        @Override
        public void notifyNoMoreSplits() {}

        @Override
        public void close() {}
    }

    /** Events only go to the operators that are chained to the source. */
    private static final class NeverSent extends TransportSerializer<Event> {
        private static final long serialVersionUID = 1L;

        @Override
        public void serialize(Event event, DataOutputView out) {
            throw new UnsupportedOperationException("an event left the source's chain");
        }

        @Override
        public Event deserialize(DataInputView in) {
            throw new UnsupportedOperationException("an event left the source's chain");
        }

        @Override
        protected List<Object> parts() {
            return List.of();
        }
    }
}
