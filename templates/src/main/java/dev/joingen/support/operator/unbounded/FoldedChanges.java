package dev.joingen.support.operator.unbounded;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;
import org.apache.flink.util.function.ThrowingConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the last change of each row with a primary key, for a moment. A row that changes often then takes its results back once, not each time.
 * It is in no checkpoint, so its owner flushes it before each.
 */
final class FoldedChanges<K> {
    /** A checkpoint's barrier waits while so many are joined. */
    private static final int MOST_ROWS = 1_000;

    /** A ttl goes by the wall clock, so a change must not wait for the next checkpoint. */
    private static final long LONGEST_WAIT_MILLIS = 200;

    private record Row(@Nullable Object key, String id) {}

    private final Map<Row, InputChange<K>> last = new LinkedHashMap<>();
    private final ProcessingTimeService wallClock;
    private final ThrowingConsumer<InputChange<K>, Exception> join;
    private boolean hasTimer;

    FoldedChanges(ProcessingTimeService wallClock, ThrowingConsumer<InputChange<K>, Exception> join) {
        this.wallClock = wallClock;
        this.join = join;
    }

    /** Flink cancels the timer when the task ends. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void add(InputChange<K> change) throws Exception {
        InputChange<K> replaced =
                last.put(new Row(change.delta().key(), change.delta().id()), change);
        // The sink may have the row from an earlier run, so it must learn of a deletion.
        if (replaced != null
                && replaced.delta().after() != null
                && change.delta().after() == null) {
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
        for (InputChange<K> change : last.values()) {
            join.accept(change);
        }
        last.clear();
    }
}
