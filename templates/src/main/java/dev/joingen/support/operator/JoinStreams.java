package dev.joingen.support.operator;

import dev.joingen.support.input.Input;
import dev.joingen.support.join.JoinOptions;
import dev.joingen.support.join.Late;
import dev.joingen.support.time.LatenessCheck;
import java.util.function.Supplier;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;

/** The streams that come out of a join of the inputs {@code A} and {@code B}. */
public final class JoinStreams<A, B, O> {
    private final DataStream<O> rows;
    private final Supplier<DataStream<Late<A>>> lateLeft;
    private final Supplier<DataStream<Late<B>>> lateRight;

    private JoinStreams(
            DataStream<O> rows, Supplier<DataStream<Late<A>>> lateLeft, Supplier<DataStream<Late<B>>> lateRight) {
        this.rows = rows;
        this.lateLeft = lateLeft;
        this.lateRight = lateRight;
    }

    /** The streams of an operator that reports late rows. */
    public static <A, B, O> JoinStreams<A, B, O> of(
            SingleOutputStreamOperator<O> gate, Input<A> left, Input<B> right, JoinOptions options) {
        return new JoinStreams<>(gate, () -> late(gate, left, options), () -> late(gate, right, options));
    }

    /** The same late rows, with another result. */
    public <T> JoinStreams<A, B, T> withRows(DataStream<T> others) {
        return new JoinStreams<>(others, lateLeft, lateRight);
    }

    public DataStream<O> rows() {
        return rows;
    }

    public DataStream<Late<A>> lateLeft() {
        return lateLeft.get();
    }

    public DataStream<Late<B>> lateRight() {
        return lateRight.get();
    }

    private static <T> DataStream<Late<T>> late(
            SingleOutputStreamOperator<?> gate, Input<T> input, JoinOptions options) {
        if (!options.lateRows()) {
            throw new IllegalStateException("this join was built with JoinOptions.withoutLateRows()");
        }
        return gate.getSideOutput(LatenessCheck.tag(input));
    }
}
