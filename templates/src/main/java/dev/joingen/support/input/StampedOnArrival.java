package dev.joingen.support.input;

import java.time.Instant;

/** An input with {@code time: processing}. */
public interface StampedOnArrival<I> extends Input<I> {
    /** A copy of the row that has this time. */
    I stamped(I row, Instant time);
}
