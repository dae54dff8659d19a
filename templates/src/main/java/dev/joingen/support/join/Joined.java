package dev.joingen.support.join;

import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/** The streams that come out of a join of the inputs {@code A} and {@code B}. */
public final class Joined<A, B, O> {
    private final SingleOutputStreamOperator<O> rows;
    private final @Nullable OutputTag<Late<A>> lateLeft;
    private final @Nullable OutputTag<Late<B>> lateRight;

    Joined(
            SingleOutputStreamOperator<O> rows,
            @Nullable OutputTag<Late<A>> lateLeft,
            @Nullable OutputTag<Late<B>> lateRight) {
        this.rows = rows;
        this.lateLeft = lateLeft;
        this.lateRight = lateRight;
    }

    public DataStream<O> rows() {
        return rows;
    }

    public DataStream<Late<A>> lateLeft() {
        return late(lateLeft);
    }

    public DataStream<Late<B>> lateRight() {
        return late(lateRight);
    }

    private <T> DataStream<Late<T>> late(@Nullable OutputTag<Late<T>> tag) {
        if (tag == null) {
            throw new IllegalStateException("this join was built with JoinOptions.withoutLateRows()");
        }
        return rows.getSideOutput(tag);
    }
}
