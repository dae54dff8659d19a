package dev.joingen.benchmark.datastream;

import dev.joingen.benchmark.Dimension;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.streaming.api.functions.async.ResultFuture;
import org.apache.flink.streaming.api.functions.async.RichAsyncFunction;
import org.jspecify.annotations.Nullable;

/** Async I/O with a cache of the most recently used rows, a pool of connections, and a query for each key that it lacks. */
final class Lookup extends RichAsyncFunction<Item, Pair> {
    private static final long serialVersionUID = 1L;

    private transient Map<Long, Cached> cache;
    private transient BlockingQueue<PreparedStatement> statements;
    private transient ExecutorService threads;

    private record Cached(Item row, long expires) {}

    @Override
    public void open(OpenContext context) throws SQLException {
        cache = new LinkedHashMap<>(16, 0.75f, true);
        statements = new LinkedBlockingQueue<>();
        threads = Executors.newFixedThreadPool(Dimension.CONNECTIONS);
        for (int i = 0; i < Dimension.CONNECTIONS; i++) {
            statements.add(DriverManager.getConnection(Dimension.url())
                    .prepareStatement("SELECT id, amount FROM dimension WHERE k = ?"));
        }
    }

    @Override
    public void asyncInvoke(Item left, ResultFuture<Pair> result) {
        Item known = cached(left.key);
        if (known != null) {
            result.complete(List.of(Pair.of(left, known, 0)));
            return;
        }
        threads.execute(() -> {
            try {
                result.complete(List.of(Pair.of(left, fetch(left.key), 0)));
            } catch (SQLException e) {
                result.completeExceptionally(e);
            }
        });
    }

    private @Nullable Item fetch(long key) throws SQLException {
        PreparedStatement statement = statements.remove();
        statement.setLong(1, key);
        try (ResultSet found = statement.executeQuery()) {
            if (!found.next()) {
                return null;
            }
            Item row = new Item();
            row.id = found.getLong(1);
            row.amount = found.getInt(2);
            remember(key, row);
            return row;
        } finally {
            statements.add(statement);
        }
    }

    private synchronized @Nullable Item cached(long key) {
        Cached entry = cache.get(key);
        return entry == null || entry.expires() < System.currentTimeMillis() ? null : entry.row();
    }

    private synchronized void remember(long key, Item row) {
        cache.put(key, new Cached(row, System.currentTimeMillis() + Dimension.CACHE_TTL.toMillis()));
        if (cache.size() > Dimension.CACHE_ROWS) {
            cache.remove(cache.keySet().iterator().next());
        }
    }

    @Override
    public void close() throws SQLException {
        threads.shutdownNow();
        for (PreparedStatement statement : statements) {
            statement.getConnection().close();
        }
    }
}
