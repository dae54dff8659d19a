package dev.joingen.support.operator.lookup;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.lookup.LookupTable;
import dev.joingen.support.operator.JoinSide;
import dev.joingen.support.operator.changelog.Delta;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.streaming.api.functions.async.ResultFuture;
import org.apache.flink.streaming.api.functions.async.RichAsyncFunction;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Finds rows by asking the table, on a few threads that each have a connection. A thread takes all keys that are waiting
 * as one batch, so batches grow with the load and no row waits for one to fill. Rows with one key share a request.
 */
final class AsyncLookup<B, K, L, R> extends RichAsyncFunction<Delta<K, L>, LookupResult<K, L, R>> {
    /** The most keys in one request. */
    static final int BATCH = 256;

    private static final long serialVersionUID = 1L;

    private final LookupTable<B> table;
    private final JoinSide<B, K, R> side;
    private final LookupOptions options;
    private transient LookupCache<K, R> cache;
    private transient Map<K, CompletableFuture<List<R>>> requests;
    private transient BlockingQueue<K> waiting;
    private transient @Nullable ExecutorService threads;

    AsyncLookup(LookupTable<B> table, JoinSide<B, K, R> side, LookupOptions options) {
        this.table = table;
        this.side = side;
        this.options = options;
    }

    @Override
    public void open(OpenContext context) {
        cache = LookupCache.measured(options, getRuntimeContext().getMetricGroup());
        requests = new ConcurrentHashMap<>();
        waiting = new LinkedBlockingQueue<>();
        threads = Executors.newFixedThreadPool(options.concurrency, new ExecutorThreadFactory("joingen-lookup"));
        for (int i = 0; i < options.concurrency; i++) {
            threads.execute(this::serve);
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void asyncInvoke(Delta<K, L> left, ResultFuture<LookupResult<K, L, R>> result) {
        K key = left.key();
        List<R> known = key == null ? List.of() : cache.get(key);
        if (known != null) {
            result.complete(List.of(new LookupResult<>(left, known)));
            return;
        }
        CompletableFuture<List<R>> fresh = new CompletableFuture<>();
        CompletableFuture<List<R>> underWay = requests.putIfAbsent(key, fresh);
        (underWay == null ? fresh : underWay).whenComplete((rows, failure) -> {
            if (failure == null) {
                result.complete(List.of(new LookupResult<>(left, rows)));
            } else {
                result.completeExceptionally(failure);
            }
        });
        if (underWay == null) {
            waiting.add(key);
        }
    }

    private void serve() {
        try (TableClient<B, K, R> client = new TableClient<>(table, side, options)) {
            while (!Thread.currentThread().isInterrupted()) {
                List<K> batch = new ArrayList<>(List.of(waiting.take()));
                waiting.drainTo(batch, BATCH - 1);
                answer(batch, client);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void answer(List<K> batch, TableClient<B, K, R> client) throws InterruptedException {
        Map<K, List<R>> found;
        try {
            found = client.find(batch.stream().map(side::keyValues).toList());
        } catch (RuntimeException | Error e) {
            batch.forEach(key -> requireNonNull(requests.remove(key)).completeExceptionally(e));
            return;
        }
        for (K key : batch) {
            List<R> rows = found.getOrDefault(key, List.of());
            cache.put(key, rows);
            requireNonNull(requests.remove(key)).complete(rows);
        }
    }

    @Override
    public void close() {
        if (threads != null) {
            threads.shutdownNow();
        }
    }
}
