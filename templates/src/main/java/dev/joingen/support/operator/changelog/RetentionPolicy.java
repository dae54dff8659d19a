package dev.joingen.support.operator.changelog;

import dev.joingen.support.state.Ttl;
import java.io.Serializable;
import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;
import org.jspecify.annotations.Nullable;

/**
 * How one side of an unbounded join keeps its rows.
 *
 * @param ttl for how long after a row was last written, by the wall clock; null for ever
 */
public record RetentionPolicy(Layout layout, @Nullable Duration ttl) implements Serializable {
    /** Chosen by what is known of the input. */
    public enum Layout {
        /** The join key is the primary key, so a key has one row. */
        ONE_ROW,
        /** The input has another primary key. */
        BY_PRIMARY_KEY,
        /** It has none, so equal rows are counted. */
        COUNTED
    }

    public static RetentionPolicy forever(Layout layout) {
        return new RetentionPolicy(layout, null);
    }

    /** The same for a join of these streams; see {@link Ttl}. */
    public RetentionPolicy over(DataStream<?> left, DataStream<?> right) {
        return ttl == null ? this : new RetentionPolicy(layout, Ttl.over(ttl, left, right));
    }

    /** The time to store with a row: 0 without a ttl. */
    public long now(ProcessingTimeService wallClock) {
        return ttl == null ? 0 : wallClock.getCurrentProcessingTime();
    }

    /** A row that was written at this time or before has expired by now. */
    public long expiredThrough(long now) {
        return ttl == null ? Long.MIN_VALUE : now - ttl.toMillis();
    }
}
