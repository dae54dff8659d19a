package dev.joingen.support.time;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoField;
import org.jspecify.annotations.Nullable;

/** The part of an input row that a join keeps. */
public interface Timed {
    /** The row's event time, in milliseconds since the epoch. */
    long time();

    /** What a finer time has beyond those. It orders the rows of one millisecond. */
    default int nanosOfMillisecond() {
        return 0;
    }

    /** How far into the millisecond the exact time is. It is 0 if that is missing or in another one, as a deleted row's can be. */
    static int nanosWithin(long millisecond, @Nullable Instant exact) {
        return exact == null || exact.toEpochMilli() != millisecond
                ? 0
                : exact.get(ChronoField.NANO_OF_SECOND) % 1_000_000;
    }

    /** From the first row's time to the second's. */
    static Duration between(Timed first, Timed second) {
        return Duration.ofMillis(second.time() - first.time())
                .plusNanos((long) second.nanosOfMillisecond() - first.nanosOfMillisecond());
    }

    /** Whether the first row's time is after the second's. */
    static boolean isAfter(Timed first, Timed second) {
        return first.time() > second.time()
                || (first.time() == second.time() && first.nanosOfMillisecond() > second.nanosOfMillisecond());
    }
}
