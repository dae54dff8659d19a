package dev.joingen.support.input;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What the spec says of an input's event time.
 *
 * @param field the name of the field that holds it, or null if the input has no event time
 * @param delay how far out of order rows may be
 * @param idle after how long a silent partition stops holding the watermark back, or null for never
 * @param advancesWhenIdle whether an operator whose inputs are all idle goes on with the wall clock
 * @param maxAhead how far ahead of the wall clock a row's time may be, or null for no limit
 * @param alignment null if the input's watermark is aligned with no other
 */
public record TimeSettings(
        @Nullable String field,
        Duration delay,
        @Nullable Duration idle,
        boolean advancesWhenIdle,
        @Nullable Duration maxAhead,
        @Nullable Alignment alignment) {
    public static final TimeSettings NONE = new TimeSettings(null, Duration.ZERO, null, false, null, null);

    /** Flink pauses a partition whose watermark is more than {@code maxDrift} ahead of the least in its group. */
    public record Alignment(String group, Duration maxDrift) {}

    public static TimeSettings of(String field, Duration delay) {
        return new TimeSettings(field, delay, null, false, null, null);
    }

    public TimeSettings withIdle(Duration timeout) {
        return new TimeSettings(field, delay, timeout, advancesWhenIdle, maxAhead, alignment);
    }

    public TimeSettings advancingWhenIdle() {
        return new TimeSettings(field, delay, idle, true, maxAhead, alignment);
    }

    public TimeSettings withMaxAhead(Duration limit) {
        return new TimeSettings(field, delay, idle, advancesWhenIdle, limit, alignment);
    }

    public TimeSettings withAlignment(String group, Duration maxDrift) {
        return new TimeSettings(field, delay, idle, advancesWhenIdle, maxAhead, new Alignment(group, maxDrift));
    }
}
