package dev.joingen.support.changing;

import dev.joingen.support.Change;
import dev.joingen.support.join.JoinOptions;
import dev.joingen.support.join.Placement;
import dev.joingen.support.join.Step;
import dev.joingen.support.state.BufferSize;
import org.apache.flink.streaming.api.datastream.DataStream;

/** Wires an unbounded step into a job, on the native operator. */
public final class UnboundedJoin {
    private UnboundedJoin() {}

    public static <A, B, K, L, R, O> DataStream<Change<O>> of(
            Step<A, B, K, L, R, O> step,
            DataStream<Change<A>> left,
            Keep declaredLeft,
            DataStream<Change<B>> right,
            Keep declaredRight,
            JoinOptions options) {
        Placement<A, B, K, L, R, O> place = new Placement<>(step, left.getExecutionEnvironment(), options);
        Keep keepLeft = declaredLeft.over(left, right);
        Keep keepRight = declaredRight.over(left, right);
        DataStream<Change<O>> changes = Deltas.of(place, left, step.left(), keepLeft, true, "left")
                .connect(Deltas.of(place, right, step.right(), keepRight, true, "right"))
                .keyBy(new Delta.Route<>(), new Delta.Route<>(), step.keyType())
                .transform(
                        step.name(),
                        Change.type(place.serializer(step.resultType())),
                        new UnboundedOperator<>(step, keepLeft, keepRight, BufferSize.of(place.environment())));
        return place.namedJoin(changes, "join", "unbounded");
    }
}
