package dev.joingen.support.time;

import dev.joingen.support.Printable;
import dev.joingen.support.input.Input;
import java.time.Duration;
import java.time.Instant;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The greatest event time of one partition, from which its watermark follows. It passes over a row that is more than a day ahead of both
 * the wall clock and itself, since that row would make all later ones late. An input with {@code max_ahead} has its own limit instead.
 */
public final class NewestTime {
    private static final Logger LOG = LoggerFactory.getLogger(NewestTime.class);

    /** No clock is this far off by mere drift or a wrong zone. */
    private static final long LONGEST_LEAD = Duration.ofDays(1).toMillis();

    private static final int MOST_ROWS_NAMED = 10;

    private final Input<?> input;
    private long newest = Long.MIN_VALUE;
    private int named;

    public NewestTime(Input<?> input) {
        this.input = input;
    }

    /** {@link Long#MIN_VALUE} until a row has counted. */
    public long get() {
        return newest;
    }

    /** Returns whether the row's time is now the newest. */
    public boolean advanceTo(long time) {
        if (time <= newest || isFarAhead(time)) {
            return false;
        }
        newest = time;
        return true;
    }

    private boolean isFarAhead(long time) {
        boolean far = time > newest + LONGEST_LEAD
                && input.timeSettings().maxAhead() == null
                && time > System.currentTimeMillis() + LONGEST_LEAD;
        if (far && named < MOST_ROWS_NAMED) {
            named++;
            LOG.warn(
                    "{}: a row has the time {}, more than a day ahead of the wall clock. It takes part, but moves no watermark. max_ahead in the input's time sets another limit, and rejects the rows beyond it.",
                    Printable.line(input.name()),
                    Instant.ofEpochMilli(time));
        }
        return far;
    }
}
