package dev.joingen.support.operator.unbounded;

import dev.joingen.support.Change;
import dev.joingen.support.flink.Uids;
import dev.joingen.support.flink.Wiring;
import dev.joingen.support.input.Input;
import dev.joingen.support.join.JoinOptions;
import dev.joingen.support.operator.JoinSide;
import dev.joingen.support.operator.Placement;
import dev.joingen.support.operator.Projections;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.changelog.Delta;
import dev.joingen.support.operator.changelog.LoadSignal;
import dev.joingen.support.operator.changelog.RetentionPolicy;
import dev.joingen.support.serial.SerializedType;
import dev.joingen.support.state.BufferSize;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;

/**
 * Wires an unbounded step into a job, on the native operator. Later steps on the same key can be added to it. They form a star, which shuffles and
 * stores each input once.
 *
 * @param <K> the key of the first step
 * @param <O> the results of the last step so far
 */
public final class UnboundedJoin<K, O> {
    private final Placement<?, ?, K, ?, ?, ?> first;
    private final TypeInformation<O> resultType;

    /** The serializer of each input's deltas, by the input's number. */
    private final List<TypeSerializer<?>> deltas;

    /** The inputs from {@link InputChange#RIGHT} on. */
    private final List<DataStream<? extends Delta<K, ?>>> rights;

    /** Adds the operators of the steps so far, given the changes to all right inputs. */
    private final Function<DataStream<InputChange<K>>, DataStream<StarMessage<K, O>>> steps;

    private UnboundedJoin(
            Placement<?, ?, K, ?, ?, ?> first,
            TypeInformation<O> resultType,
            List<TypeSerializer<?>> deltas,
            List<DataStream<? extends Delta<K, ?>>> rights,
            Function<DataStream<InputChange<K>>, DataStream<StarMessage<K, O>>> steps) {
        this.first = first;
        this.resultType = resultType;
        this.deltas = deltas;
        this.rights = rights;
        this.steps = steps;
    }

    public static <A, B, K, L, R, O> UnboundedJoin<K, O> of(
            Step<A, B, K, L, R, O> step,
            DataStream<Change<A>> left,
            RetentionPolicy declaredLeft,
            DataStream<Change<B>> right,
            RetentionPolicy declaredRight,
            JoinOptions options) {
        Placement<A, B, K, L, R, O> place = new Placement<>(step, left.getExecutionEnvironment(), options);
        RetentionPolicy keepLeft = declaredLeft.over(left, right);
        RetentionPolicy keepRight = declaredRight.over(left, right);
        DataStream<Delta<K, L>> lefts = exact(place, left, step.left(), keepLeft, "left");
        return new UnboundedJoin<>(
                place,
                step.resultType(),
                List.of(
                        Delta.serializer(place.keys(), step.left().keptSerializer()),
                        Delta.serializer(place.keys(), step.right().keptSerializer())),
                List.of(exact(place, right, step.right(), keepRight, "right")),
                rights -> {
                    TypeSerializer<InputChange<K>> changes = place.serializer(rights.getType());
                    return place.namedJoin(
                            lefts.connect(rights)
                                    .keyBy(new Delta.Route<>(), new ByKey<>(), step.keyType())
                                    .transform(
                                            step.name(),
                                            StarMessage.type(place.serializer(step.resultType()), changes),
                                            new UnboundedJoinOperator<>(
                                                    step,
                                                    keepLeft,
                                                    keepRight,
                                                    changes,
                                                    options,
                                                    BufferSize.claim(place.environment()))),
                            "join",
                            "unbounded");
                });
    }

    /** Adds a step whose key has the same parts as the first one's, and whose right input has one row for each key. No row of the star may expire. */
    public <B, J, L, R, T> UnboundedJoin<K, T> and(
            Step<O, B, J, L, R, T> step, DataStream<Change<B>> right, RetentionPolicy retention) {
        Placement<O, B, J, L, R, T> place = new Placement<>(step, first.environment(), first.options());
        TypeSerializer<J> ownKeys = place.keys();
        TypeSerializer<K> firstKeys = first.keys();
        DataStream<Delta<K, R>> rekeyed = Projections.rows(
                step.name() + ": join the star",
                exact(place, right, step.right(), retention, "right"),
                delta -> delta.key() == null ? null : InputChange.withKey(delta, ownKeys, firstKeys),
                Delta.type(firstKeys, step.right().keptSerializer()));
        return new UnboundedJoin<>(
                first,
                step.resultType(),
                Stream.concat(deltas.stream(), Stream.of(place.serializer(rekeyed.getType())))
                        .toList(),
                Stream.concat(rights.stream(), Stream.of(rekeyed)).toList(),
                allRights -> {
                    DataStream<StarMessage<K, O>> before = steps.apply(allRights);
                    DataStream<StarMessage<K, T>> after = DataStreamUtils.reinterpretAsKeyedStream(
                                    before, new InPlace<>(), step.keyType())
                            .transform(
                                    step.name(),
                                    StarMessage.type(
                                            place.serializer(step.resultType()), place.serializer(allRights.getType())),
                                    new StarStepOperator<>(
                                            step,
                                            deltas.size(),
                                            retention,
                                            firstKeys,
                                            BufferSize.claim(place.environment())));
                    Wiring.followParallelism(Wiring.chained(after), before);
                    return place.namedJoin(after, "join", "unbounded");
                });
    }

    /** Adds the operators to the job, and returns the results of the last step. */
    public DataStream<Change<O>> changes() {
        TypeInformation<InputChange<K>> type = new SerializedType<>(
                InputChange.class, new InputChange.Serializer<K>(deltas.toArray(TypeSerializer<?>[]::new)));
        DataStream<InputChange<K>> allRights = IntStream.range(0, rights.size())
                .mapToObj(index -> numbered(InputChange.RIGHT + index, rights.get(index), type))
                .reduce(Wiring::union)
                .orElseThrow();
        return Uids.asEndOfItsInput(Projections.rows(
                first.step().name() + ": results",
                steps.apply(allRights),
                StarMessage::result,
                Change.typeOf(resultType)));
    }

    private <D extends Delta<K, ?>> DataStream<InputChange<K>> numbered(
            int input, DataStream<D> changes, TypeInformation<InputChange<K>> type) {
        return Projections.rows(
                first.step().name() + ": number input", changes, delta -> new InputChange<>(input, delta), type);
    }

    private static <I, K, S> DataStream<Delta<K, S>> exact(
            Placement<?, ?, K, ?, ?, ?> place,
            DataStream<Change<I>> changes,
            JoinSide<I, K, S> side,
            RetentionPolicy retention,
            String position) {
        DataStream<Delta<K, S>> deltas =
                ChangelogNormalizer.exact(place.names(), place.keys(), changes, side, retention, true, position);
        return place.options().signalsLoad() && !side.has(Input.Trait.SIGNALS_LOAD)
                ? LoadSignal.atOnce(deltas)
                : deltas;
    }

    record ByKey<K>() implements KeySelector<InputChange<K>, K> {
        @Override
        public K getKey(InputChange<K> change) {
            return new Delta.Route<K, Object>().getKey(change.typedDelta());
        }
    }

    /** Flink wants a selector for an operator with keyed state, even if that is neither shuffled to nor given its key. */
    private record InPlace<T, K>() implements KeySelector<T, K> {
        @Override
        public K getKey(T message) {
            throw new UnsupportedOperationException("a step of a star sets its key itself");
        }
    }
}
