package dev.joingen.support.operator.unbounded;

import dev.joingen.support.operator.changelog.Delta;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;
import org.apache.flink.util.function.ThrowingConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the last change of each row with a primary key, for a moment. A row that changes often then takes its results back once, not each time.
 * It is in no checkpoint, so its owner flushes it before each.
 */
final class FoldedChanges<K, S> {
    /** A checkpoint's barrier waits while so many are joined. */
    private static final int MOST_ROWS = 1_000;

    /** A ttl goes by the wall clock, so a change must not wait for the next checkpoint. */
    private static final long LONGEST_WAIT_MILLIS = 200;

    private record Row(@Nullable Object key, String id) {}

    private final Map<Row, Delta<K, S>> last = new LinkedHashMap<>();
    private final ProcessingTimeService wallClock;
    private final ThrowingConsumer<Delta<K, S>, Exception> join;
    private boolean hasTimer;

    FoldedChanges(ProcessingTimeService wallClock, ThrowingConsumer<Delta<K, S>, Exception> join) {
        this.wallClock = wallClock;
        this.join = join;
    }

    /** Flink cancels the timer when the task ends. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void add(Delta<K, S> change) throws Exception {
        Delta<K, S> replaced = last.put(new Row(change.key(), change.id()), change);
        // The sink may have the row from an earlier run, so it must learn of a deletion.
        if (replaced != null && replaced.after() != null && change.after() == null) {
            join.accept(replaced);
        }
        if (last.size() >= MOST_ROWS) {
            flush();
        } else if (!hasTimer) {
            hasTimer = true;
            wallClock.registerTimer(wallClock.getCurrentProcessingTime() + LONGEST_WAIT_MILLIS, now -> {
                hasTimer = false;
                flush();
            });
        }
    }

    void flush() throws Exception {
        for (Delta<K, S> change : last.values()) {
            join.accept(change);
        }
        last.clear();
    }
}
