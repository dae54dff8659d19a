package dev.joingen.support.testing;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource;
import org.apache.flink.core.io.InputStatus;
import org.jspecify.annotations.Nullable;

/** A source that gives what the test hands it, when the test does. The job runs in the test's own JVM. */
final class TestSource extends NumberSequenceSource {
    private static final long serialVersionUID = 1L;

    private final int input;

    TestSource(int input) {
        super(0, 0);
        this.input = input;
    }

    @Override
    public SourceReader<Long, NumberSequenceSplit> createReader(SourceReaderContext context) {
        return new Reader(TestHarness.current().pipe(input));
    }

    /** What a test asks of a source. It completes {@code done} once it has. */
    record Order(Function<ReaderOutput<Long>, InputStatus> work, CompletableFuture<Void> done) {}

    /** The way from a test to one of its sources. */
    static final class Pipe {
        private final Queue<Order> orders = new ArrayDeque<>();
        private CompletableFuture<Void> available = new CompletableFuture<>();

        synchronized CompletableFuture<Void> send(Function<ReaderOutput<Long>, InputStatus> work) {
            Order order = new Order(work, new CompletableFuture<>());
            orders.add(order);
            available.complete(null);
            return order.done();
        }

        private synchronized @Nullable Order next() {
            if (orders.isEmpty() && available.isDone()) {
                available = new CompletableFuture<>();
            }
            return orders.poll();
        }

        private synchronized CompletableFuture<Void> available() {
            return available;
        }
    }

    private record Reader(Pipe pipe) implements SourceReader<Long, NumberSequenceSplit> {
        @Override
        public InputStatus pollNext(ReaderOutput<Long> output) {
            Order order = pipe.next();
            if (order == null) {
                return InputStatus.NOTHING_AVAILABLE;
            }
            InputStatus status = order.work().apply(output);
            order.done().complete(null);
            return status;
        }

        @Override
        public CompletableFuture<Void> isAvailable() {
            return pipe.available();
        }

        @Override
        public List<NumberSequenceSplit> snapshotState(long checkpoint) {
            return List.of();
        }

        @Override
        public void start() {}

        @Override
        public void addSplits(List<NumberSequenceSplit> splits) {}

        @Override
        public void notifyNoMoreSplits() {}

        @Override
        public void close() {}
    }
}
