package dev.joingen.support.connector;

import dev.joingen.support.Printable;
import dev.joingen.support.metrics.RowCounter;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Counts the results that a sink by primary key cannot be given for now, and names them in the log. Most are released a moment later, so
 * the log waits for {@link #report}. For one thread.
 */
public final class HeldBackRows<T> {
    private static final Logger LOG = LoggerFactory.getLogger(HeldBackRows.class);
    private static final int MOST_REMEMBERED = 1_000;
    private static final int MOST_NAMED_AT_ONCE = 10;

    private final RuntimeContext context;
    private final String role;
    private final String reason;
    private final Set<T> unnamed = new LinkedHashSet<>();
    private @Nullable RowCounter count;

    /** The reason says why the rows of the output that has this role are held back. */
    public HeldBackRows(RuntimeContext context, String role, String reason) {
        this.context = context;
        this.role = role;
        this.reason = reason;
    }

    public void hold(T row) {
        count(1);
        if (unnamed.size() < MOST_REMEMBERED) {
            unnamed.add(row);
        }
    }

    /** The row has been taken back, or can now be written. */
    public void release(T row) {
        count(-1);
        unnamed.remove(row);
    }

    private void count(int rows) {
        if (count == null) {
            count = new RowCounter(context, RowCounter.Kind.HELD_BACK, role);
        }
        count.add(rows);
    }

    /** Names the first of the rows that have come since the last time, and are still held back. */
    public void report() {
        unnamed.stream()
                .limit(MOST_NAMED_AT_ONCE)
                .forEach(row -> LOG.warn(
                        "{}: a row is held back, since {}: {}", role, reason, Printable.line(String.valueOf(row))));
        unnamed.clear();
    }
}
