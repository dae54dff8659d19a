package dev.joingen.support.join;

import dev.joingen.support.Input;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An input with an event time. */
public interface TimedInput<I> extends Input<I> {
    /** The name of the field that holds the event time. */
    String timeField();

    @Nullable
    Instant time(I row);

    /** How far out of order rows may be. */
    default Duration delay() {
        return Duration.ZERO;
    }

    /** After how long a silent partition stops holding time back, or null for never. */
    default @Nullable Duration idle() {
        return null;
    }

    @Override
    default long millis(I row) {
        return EventTime.orNone(this, row);
    }

    @Override
    default @Nullable String problem(I row) {
        return EventTime.problem(this, row);
    }
}
