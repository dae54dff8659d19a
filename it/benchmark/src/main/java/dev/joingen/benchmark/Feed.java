package dev.joingen.benchmark;

import dev.joingen.benchmark.generated.support.serial.SerializedType;
import dev.joingen.benchmark.generated.support.serial.TransportSerializer;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.SynchronousQueue;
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
 * the same. After the warm-up, and again after the last row, it waits while the run takes a checkpoint.
 */
final class Feed implements Source<Event, NumberSequenceSplit, Collection<NumberSequenceSplit>> {
    private static final long serialVersionUID = 1L;
    private static final int ROWS_PER_WATERMARK = 1_000;
    private static final long WARM_UP_LEAD = Duration.ofDays(30).toMillis();

    /** Where the source and the run meet. They are in one JVM. */
    static final SynchronousQueue<CompletableFuture<Void>> PAUSES = new SynchronousQueue<>();

    /** It lends its splits and their serializers, which this source has no use for. */
    private final NumberSequenceSource splits = new NumberSequenceSource(0, 0);

    private final Scenario scenario;
    private final long rows;
    private final long delay;
    private final long warmUpMillis;

    Feed(Scenario scenario, long rows, long delay, long warmUpMillis) {
        this.scenario = scenario;
        this.rows = rows;
        this.delay = delay;
        this.warmUpMillis = warmUpMillis;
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
        private CompletableFuture<Void> pause = CompletableFuture.completedFuture(null);
        private boolean warmUp = true;
        private boolean ended;
        private long warmUntil;
        private long number;

        @Override
        public void start() {
            warmUntil = System.currentTimeMillis() + warmUpMillis;
        }

        @Override
        public InputStatus pollNext(ReaderOutput<Event> output) throws InterruptedException {
            if (ended || !pause.isDone()) {
                return pause.isDone() ? InputStatus.END_OF_INPUT : InputStatus.NOTHING_AVAILABLE;
            }
            long start = Scenario.START - (warmUp ? WARM_UP_LEAD : 0);
            Event event = scenario.row(number++, start, warmUp);
            output.collect(event, event.time());
            if (number % ROWS_PER_WATERMARK != 0) {
                return InputStatus.MORE_AVAILABLE;
            }
            output.emitWatermark(new Watermark(start + number / Scenario.ROWS_PER_MILLISECOND - delay - 1));
            if (warmUp && System.currentTimeMillis() >= warmUntil) {
                output.emitWatermark(new Watermark(Scenario.START - WARM_UP_LEAD / 2));
                warmUp = false;
                number = 0;
            } else if (warmUp || number < rows) {
                return InputStatus.MORE_AVAILABLE;
            } else {
                ended = true;
            }
            pause = new CompletableFuture<>();
            PAUSES.put(pause);
            return InputStatus.NOTHING_AVAILABLE;
        }

        @Override
        public CompletableFuture<Void> isAvailable() {
            return pause;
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
