package dev.joingen.support.state;

import dev.joingen.support.flink.Wiring;
import java.time.Duration;
import java.util.stream.Stream;
import org.apache.flink.streaming.api.datastream.DataStream;

/** A ttl goes by the wall clock. Over inputs that end, it would let the machine's speed decide the result, so there it is of no effect. */
public final class Ttl {
    /** The ttl of state that must not expire. State with a ttl is stored in another form than state without, and a savepoint must still fit. */
    public static final Duration NEVER = Duration.ofDays(365L * 1_000);

    private Ttl() {}

    /** The ttl to apply to the state of an operator with these inputs. */
    public static Duration over(Duration ttl, DataStream<?>... inputs) {
        return Stream.of(inputs).allMatch(Wiring::ends) ? NEVER : ttl;
    }
}
