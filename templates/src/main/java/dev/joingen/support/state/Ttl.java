package dev.joingen.support.state;

import dev.joingen.support.flink.Wiring;
import java.time.Duration;
import java.util.stream.Stream;
import org.apache.flink.streaming.api.datastream.DataStream;

/** Turns a ttl off where all inputs are bounded. A ttl goes by the wall clock, so the machine's speed would otherwise
 * decide such a job's result. */
public final class Ttl {
    /** The ttl of state that must not expire. State with a ttl is stored in another form than state without, and a savepoint must still fit. */
    public static final Duration NEVER = Duration.ofDays(365L * 1_000);

    private Ttl() {}

    /** The ttl to apply to the state of an operator with these inputs. */
    public static Duration over(Duration ttl, DataStream<?>... inputs) {
        return Stream.of(inputs).allMatch(Wiring::ends) ? NEVER : ttl;
    }
}
