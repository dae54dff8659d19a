package dev.joingen.support.operator.lookup;

import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.apache.flink.metrics.MetricGroup;
import org.jspecify.annotations.Nullable;

/** The most recently used answers, bounded in rows. An answer without rows counts as one. Thread-safe. */
public final class LookupCache<Q, R> {
    private final LookupOptions options;
    private final LongSupplier nanoClock;
    private final Map<Q, Answer<R>> answers = new LinkedHashMap<>(16, 0.75f, true);
    private long rows;
    private long asked;
    private long hits;

    private record Answer<R>(List<R> rows, long fetched) {
        int weight() {
            return Math.max(1, rows.size());
        }
    }

    LookupCache(LookupOptions options, LongSupplier nanoClock) {
        this.options = options;
        this.nanoClock = nanoClock;
    }

    /** A cache that shows its hit rate in the group. */
    public static <Q, R> LookupCache<Q, R> measured(LookupOptions options, MetricGroup metrics) {
        LookupCache<Q, R> cache = new LookupCache<>(options, System::nanoTime);
        metrics.addGroup("joingen").gauge("cacheHitRate", cache::hitRate);
        return cache;
    }

    public synchronized @Nullable List<R> get(Q key) {
        Answer<R> answer = answers.get(key);
        asked++;
        if (answer == null
                || Duration.ofNanos(nanoClock.getAsLong() - answer.fetched()).compareTo(options.cacheTtl) >= 0) {
            return null;
        }
        hits++;
        return answer.rows();
    }

    public synchronized void put(Q key, List<R> found) {
        Answer<R> answer = new Answer<>(found, nanoClock.getAsLong());
        boolean kept = !found.isEmpty() || options.cacheMisses;
        Answer<R> old = kept ? answers.put(key, answer) : answers.remove(key);
        rows += (kept ? answer.weight() : 0) - (old == null ? 0 : old.weight());
        for (Iterator<Answer<R>> oldest = answers.values().iterator(); rows > options.cacheRows; oldest.remove()) {
            rows -= oldest.next().weight();
        }
    }

    synchronized double hitRate() {
        return asked == 0 ? 0 : (double) hits / asked;
    }
}
