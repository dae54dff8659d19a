package dev.joingen.support.operator.unbounded;

import dev.joingen.support.Change;
import dev.joingen.support.join.JoinOptions;
import dev.joingen.support.operator.Placement;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.changelog.Delta;
import dev.joingen.support.operator.changelog.RetentionPolicy;
import dev.joingen.support.state.BufferSize;
import org.apache.flink.streaming.api.datastream.DataStream;

/** Wires an unbounded step into a job, on the native operator. */
public final class UnboundedJoin {
    private UnboundedJoin() {}

    public static <A, B, K, L, R, O> DataStream<Change<O>> of(
            Step<A, B, K, L, R, O> step,
            DataStream<Change<A>> left,
            RetentionPolicy declaredLeft,
            DataStream<Change<B>> right,
            RetentionPolicy declaredRight,
            JoinOptions options) {
        Placement<A, B, K, L, R, O> place = new Placement<>(step, left.getExecutionEnvironment(), options);
        RetentionPolicy keepLeft = declaredLeft.over(left, right);
        RetentionPolicy keepRight = declaredRight.over(left, right);
        DataStream<Change<O>> changes = ChangelogNormalizer.exact(
                        place.names(), place.keys(), left, step.left(), keepLeft, true, "left")
                .connect(ChangelogNormalizer.exact(
                        place.names(), place.keys(), right, step.right(), keepRight, true, "right"))
                .keyBy(new Delta.Route<>(), new Delta.Route<>(), step.keyType())
                .transform(
                        step.name(),
                        Change.type(place.serializer(step.resultType())),
                        new UnboundedJoinOperator<>(
                                step, keepLeft, keepRight, options.folds(), BufferSize.claim(place.environment())));
        return place.namedJoin(changes, "join", "unbounded");
    }
}
