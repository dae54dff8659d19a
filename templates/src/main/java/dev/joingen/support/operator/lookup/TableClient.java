package dev.joingen.support.operator.lookup;

import dev.joingen.support.JobException;
import dev.joingen.support.lookup.LookupTable;
import dev.joingen.support.operator.JoinSide;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks a table from one thread, and tries again when it fails. A failure is never taken for an empty answer. */
public final class TableClient<B, K, R> implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(TableClient.class);

    private final LookupTable<B> table;
    private final JoinSide<B, K, R> side;
    private final LookupOptions options;
    private LookupTable.@Nullable Session<B> session;

    private interface Request<B, T> {
        T run(LookupTable.Session<B> session) throws IOException;
    }

    public TableClient(LookupTable<B> table, JoinSide<B, K, R> side, LookupOptions options) {
        this.table = table;
        this.side = side;
        this.options = options;
    }

    /** Gives all rows that pass the filter. Each attempt starts over. */
    void scan(Runnable startOver, BiConsumer<K, R> kept) throws InterruptedException {
        ask(open -> {
            startOver.run();
            open.scan(row -> keep(row, kept));
            return true;
        });
    }

    /** The rows by their key as the join computes it, so a database that ignores case adds no match. */
    public Map<K, List<R>> find(Collection<List<Object>> keys) throws InterruptedException {
        return ask(open -> {
            Map<K, List<R>> rows = new HashMap<>();
            open.find(
                    side.keyFields(),
                    keys,
                    row -> keep(
                            row,
                            (key, kept) -> rows.computeIfAbsent(key, absent -> new ArrayList<>(1))
                                    .add(kept)));
            return rows;
        });
    }

    private <T> T ask(Request<B, T> request) throws InterruptedException {
        for (int attempt = 1; ; attempt++) {
            try {
                if (session == null) {
                    session = table.open(options.timeout);
                }
                return request.run(session);
            } catch (IOException e) {
                close();
                if (attempt >= options.attempts) {
                    throw new JobException(
                            "cannot look up " + side.name() + " after " + attempt + " attempts: " + e.getMessage());
                }
                LOG.warn(
                        "Cannot look up {} (attempt {} of {}): {}",
                        side.name(),
                        attempt,
                        options.attempts,
                        e.getMessage());
                Thread.sleep(options.pause.toMillis());
            }
        }
    }

    private void keep(B row, BiConsumer<K, R> kept) {
        K key = side.accepts(row) ? side.key(row) : null;
        if (key != null) {
            kept.accept(key, side.keep(row, 0));
        }
    }

    @Override
    public void close() {
        try {
            if (session != null) {
                session.close();
            }
        } catch (IOException e) {
            LOG.debug("A broken connection did not close.", e);
        } finally {
            session = null;
        }
    }
}
