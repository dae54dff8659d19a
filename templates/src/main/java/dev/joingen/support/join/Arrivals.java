package dev.joingen.support.join;

import dev.joingen.support.Change;
import dev.joingen.support.Wiring;
import dev.joingen.support.serial.SerializedType;
import dev.joingen.support.state.Timed;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;

/** The two inputs of a timed step, filtered, cut down and partitioned by key. */
record Arrivals<A, B, K, L extends Timed, R extends Timed, O>(
        Placement<A, B, K, L, R, O> place, DataStream<Arrival<A, K, L>> left, DataStream<Arrival<B, K, R>> right) {

    static <A, B, K, L extends Timed, R extends Timed, O> Arrivals<A, B, K, L, R, O> of(
            Step<A, B, K, L, R, O> step, DataStream<A> left, DataStream<B> right, JoinOptions options) {
        Placement<A, B, K, L, R, O> place = new Placement<>(step, left.getExecutionEnvironment(), options);
        return new Arrivals<>(
                place,
                leftOf(place, left),
                prepare(place, right, step.right(), new Arrival.Prepare<>(step.right(), options.lateRows()), "right"));
    }

    /** For a temporal step. */
    static <A, B, K, L extends Timed, R extends Timed, O> Arrivals<A, B, K, L, R, O> ofVersions(
            Step<A, B, K, L, R, O> step, DataStream<A> left, DataStream<Change<B>> right, JoinOptions options) {
        Placement<A, B, K, L, R, O> place = new Placement<>(step, left.getExecutionEnvironment(), options);
        return new Arrivals<>(
                place,
                leftOf(place, left),
                prepare(
                        place,
                        right,
                        step.right(),
                        new Arrival.PrepareVersion<>(step.right(), options.lateRows()),
                        "right"));
    }

    SingleOutputStreamOperator<O> into(GatedOperator<A, B, K, L, R, O> operator) {
        return left.connect(right)
                .keyBy(
                        new Arrival.Route<>(),
                        new Arrival.Route<>(),
                        place.step().keyType())
                .transform(place.step().name(), place.step().resultType(), operator);
    }

    Joined<A, B, O> joined(SingleOutputStreamOperator<O> gate) {
        return Joined.of(gate, place.step().left(), place.step().right(), place.options());
    }

    private static <A, K, L extends Timed> DataStream<Arrival<A, K, L>> leftOf(
            Placement<A, ?, K, L, ?, ?> place, DataStream<A> rows) {
        JoinSide<A, K, L> side = place.step().left();
        return prepare(
                place, rows, side, new Arrival.Prepare<>(side, place.options().lateRows() && !side.isResult()), "left");
    }

    private static <T, I, K, S extends Timed> DataStream<Arrival<I, K, S>> prepare(
            Placement<?, ?, K, ?, ?, ?> place,
            DataStream<T> rows,
            JoinSide<I, K, S> side,
            FlatMapFunction<T, Arrival<I, K, S>> function,
            String position) {
        DataStream<Arrival<I, K, S>> prepared = rows.flatMap(
                function, new SerializedType<>(Arrival.class, new Arrival.Serializer<>(place.keys(), side)));
        Wiring.followParallelism(prepared, rows);
        return place.named(prepared, position, "key " + side.name());
    }
}
