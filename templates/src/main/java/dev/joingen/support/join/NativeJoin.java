package dev.joingen.support.join;

import dev.joingen.support.Change;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.Timed;
import java.time.Duration;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.jspecify.annotations.Nullable;

/** Wires a timed step into a job, on the native operators. */
public final class NativeJoin<A, B, K, L extends Timed, R extends Timed, O> {
    private final Step<A, B, K, L, R, O> step;
    private final Arrivals<A, B, K, L, R, O> arrivals;
    private final @Nullable MemorySize bufferSize;

    public NativeJoin(Step<A, B, K, L, R, O> step, DataStream<A> left, DataStream<B> right, JoinOptions options) {
        this(Arrivals.of(step, left, right, options));
    }

    private NativeJoin(Arrivals<A, B, K, L, R, O> arrivals) {
        this.step = arrivals.place().step();
        this.arrivals = arrivals;
        this.bufferSize = BufferSize.of(arrivals.place().environment());
    }

    /** A version is at most {@code maxAge} old, unless that is null. */
    public static <A, B, K, L extends Timed, R extends Timed, O> Joined<A, B, O> temporal(
            Step<A, B, K, L, R, O> step,
            DataStream<A> left,
            DataStream<Change<B>> right,
            JoinOptions options,
            @Nullable Duration maxAge) {
        NativeJoin<A, B, K, L, R, O> join = new NativeJoin<>(Arrivals.ofVersions(step, left, right, options));
        return join.wire("temporal", new TemporalOperator<>(step, maxAge, join.bufferSize));
    }

    /** In the windows of the step before. */
    public Joined<A, B, O> sharedWindow(Windows windows) {
        return wire("window", new SharedWindowOperator<>(step, windows, bufferSize));
    }

    /** Its watermark stays behind the start of every open session. */
    public Joined<A, B, O> sessionBeforeTimedStep(Duration gap) {
        return wire("session", new SessionOperator<>(step, gap.toMillis(), true, bufferSize));
    }

    public Joined<A, B, O> window(Windows windows) {
        return wire("window", new WindowOperator<>(step, windows, bufferSize));
    }

    public Joined<A, B, O> session(Duration gap) {
        return wire("session", new SessionOperator<>(step, gap.toMillis(), false, bufferSize));
    }

    /** Both ends are inclusive. */
    public Joined<A, B, O> interval(Duration from, Duration to) {
        return wire(
                "interval",
                step.logic().match() == Match.ALL
                        ? new IntervalOperator<>(step, from.toMillis(), to.toMillis(), bufferSize)
                        : new PickingOperator<>(step, from.toMillis(), to.toMillis(), bufferSize));
    }

    private Joined<A, B, O> wire(String bound, JoinOperator<A, B, K, L, R, O> operator) {
        return arrivals.joined(arrivals.place().namedJoin(arrivals.into(operator), "join", bound));
    }
}
