package dev.joingen.support.operator.lookup;

import dev.joingen.support.lookup.LookupTable;
import dev.joingen.support.operator.JoinSide;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;

/** Asks a table for batches of keys, on a few threads that each have a connection. */
final class TableRequests<B, K, R> implements AutoCloseable {
    private final LookupTable<B> table;
    private final JoinSide<B, K, R> side;
    private final LookupOptions options;
    private final BlockingQueue<Request<K, R>> requests = new LinkedBlockingQueue<>();
    private final ExecutorService threads;

    private record Request<K, R>(List<K> keys, CompletableFuture<Map<K, List<R>>> answer) {}

    TableRequests(LookupTable<B> table, JoinSide<B, K, R> side, LookupOptions options) {
        this.table = table;
        this.side = side;
        this.options = options;
        this.threads = Executors.newFixedThreadPool(options.concurrency, new ExecutorThreadFactory("joingen-lookup"));
        for (int i = 0; i < options.concurrency; i++) {
            threads.execute(this::serve);
        }
    }

    /** The rows of those keys that have any. */
    CompletableFuture<Map<K, List<R>>> find(List<K> keys) {
        Request<K, R> request = new Request<>(keys, new CompletableFuture<>());
        requests.add(request);
        return request.answer();
    }

    private void serve() {
        try (TableClient<B, K, R> client = new TableClient<>(table, side, options)) {
            while (!Thread.currentThread().isInterrupted()) {
                Request<K, R> request = requests.take();
                try {
                    request.answer()
                            .complete(client.find(
                                    request.keys().stream().map(side::keyValues).toList()));
                } catch (RuntimeException | Error e) {
                    request.answer().completeExceptionally(e);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
