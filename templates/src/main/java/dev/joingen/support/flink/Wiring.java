package dev.joingen.support.flink;

import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.transformations.PhysicalTransformation;
import org.apache.flink.streaming.api.transformations.WithBoundedness;

/** Helpers that add operators to a stream, where Flink's own API would change the order of rows or cause a warning. */
public final class Wiring {
    private Wiring() {}

    /** Another parallelism would rebalance the rows, and so lose their order among themselves and the watermarks. */
    public static void followParallelism(DataStream<?> stream, DataStream<?> upstream) {
        Transformation<?> before = upstream.getTransformation();
        stream.getTransformation().setParallelism(before.getParallelism(), before.isParallelismConfigured());
    }

    /** Flink 1.20 would give a custom operator a task of its own. */
    public static <T> DataStream<T> chained(DataStream<T> stream) {
        ((PhysicalTransformation<T>) stream.getTransformation()).setChainingStrategy(ChainingStrategy.ALWAYS);
        return stream;
    }

    /** Flink's own takes a generic array, which no caller can make without a warning. */
    @SuppressWarnings("unchecked")
    public static <T> DataStream<T> union(DataStream<T> a, DataStream<T> b) {
        return a.union(b);
    }

    /** Whether every source that feeds the stream is bounded. */
    public static boolean ends(DataStream<?> stream) {
        return stream.getTransformation().getTransitivePredecessors().stream()
                .filter(one -> one.getInputs().isEmpty())
                .allMatch(source ->
                        source instanceof WithBoundedness known && known.getBoundedness() == Boundedness.BOUNDED);
    }
}
