package dev.joingen.support.operator.lookup;

import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The options of a {@code lookup} bound. */
public final class LookupOptions implements Serializable {
    private static final long serialVersionUID = 1L;

    int cacheRows = 100_000;
    Duration cacheTtl = Duration.ofMinutes(1);
    boolean cacheMisses;
    int attempts = 10;
    Duration pause = Duration.ofSeconds(2);
    Duration timeout = Duration.ofSeconds(30);
    int concurrency = 4;
    int missAttempts = 1;
    Duration missPause = Duration.ZERO;
    boolean preload;
    boolean broadcast;

    @Nullable
    Duration refresh;

    public LookupOptions cacheRows(int rows) {
        cacheRows = rows;
        return this;
    }

    public LookupOptions cacheTtl(Duration ttl) {
        cacheTtl = ttl;
        return this;
    }

    public LookupOptions cacheMisses(boolean cached) {
        cacheMisses = cached;
        return this;
    }

    public LookupOptions retryAttempts(int count) {
        attempts = count;
        return this;
    }

    public LookupOptions retryPause(Duration between) {
        pause = between;
        return this;
    }

    public LookupOptions retryMissesAttempts(int count) {
        missAttempts = count;
        return this;
    }

    public LookupOptions retryMissesPause(Duration between) {
        missPause = between;
        return this;
    }

    public LookupOptions broadcast(boolean whole) {
        broadcast = whole;
        return this;
    }

    public LookupOptions timeout(Duration ofOneAttempt) {
        timeout = ofOneAttempt;
        return this;
    }

    public LookupOptions concurrency(int connections) {
        concurrency = connections;
        return this;
    }

    public LookupOptions preload(boolean whole) {
        preload = whole;
        return this;
    }

    public LookupOptions refresh(Duration every) {
        refresh = every;
        return this;
    }
}
