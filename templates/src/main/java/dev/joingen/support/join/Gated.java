package dev.joingen.support.join;

import dev.joingen.support.Wiring;
import dev.joingen.support.state.Timed;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;

/**
 * The inputs of a stock Flink operator, behind a gate that gives it the same rows as the native one would take. They have
 * their times and the join's watermark, none is late, and none has a NULL key.
 */
public final class Gated<A, B, K, L extends Timed, R extends Timed, O> {
    private final Placement<A, B, K, L, R, O> place;
    private final Timing timing;
    private final Joined<A, B, O> gate;
    private final DataStream<Keyed<K, L>> left;
    private final DataStream<Keyed<K, R>> right;

    /** Whether the stock operator shows all its matched and unmatched rows, so that they can be counted. */
    public enum Counts {
        ALL,
        NONE
    }

    public Gated(
            Step<A, B, K, L, R, O> step,
            DataStream<A> left,
            DataStream<B> right,
            JoinOptions options,
            Timing timing,
            Counts counts) {
        Arrivals<A, B, K, L, R, O> arrivals = Arrivals.of(step, left, right, options);
        this.place = arrivals.place();
        this.timing = timing;
        OutputTag<Keyed<K, L>> lefts =
                new OutputTag<>("left", Keyed.type(place.keys(), step.left().keptRows()));
        OutputTag<Keyed<K, R>> rights =
                new OutputTag<>("right", Keyed.type(place.keys(), step.right().keptRows()));
        SingleOutputStreamOperator<O> passed = place.named(
                arrivals.into(new Operator<>(step, timing, counts, lefts, rights)), "gate", "set late rows aside");
        this.gate = arrivals.joined(passed);
        this.left = passed.getSideOutput(lefts);
        this.right = passed.getSideOutput(rights);
    }

    public DataStream<Keyed<K, L>> left() {
        return left;
    }

    public DataStream<Keyed<K, R>> right() {
        return right;
    }

    public Placement<A, B, K, L, R, O> place() {
        return place;
    }

    public Step<A, B, K, L, R, O> step() {
        return place.step();
    }

    public Timing timing() {
        return timing;
    }

    /** The stock operator's results, with those of the rows that have a NULL key. */
    public Joined<A, B, O> with(DataStream<O> results) {
        return gate.withRows(Wiring.union(results, gate.rows()));
    }

    private static final class Operator<A, B, K, L extends Timed, R extends Timed, O>
            extends GatedOperator<A, B, K, L, R, O> {
        private static final long serialVersionUID = 1L;

        private final Counts counts;
        private final OutputTag<Keyed<K, L>> lefts;
        private final OutputTag<Keyed<K, R>> rights;

        /** Flink fires a session a millisecond before its end, when a row that just touches it can still come. */
        private final long holdBack;

        Operator(
                Step<A, B, K, L, R, O> step,
                Timing timing,
                Counts counts,
                OutputTag<Keyed<K, L>> lefts,
                OutputTag<Keyed<K, R>> rights) {
            super(step, timing);
            this.counts = counts;
            this.lefts = lefts;
            this.rights = rights;
            this.holdBack = timing instanceof Timing.Sessions ? 1 : 0;
        }

        @Override
        boolean counts() {
            return counts == Counts.ALL;
        }

        @Override
        void left(K key, L row) {
            output.collect(lefts, new StreamRecord<>(new Keyed<>(key, row), row.time()));
        }

        @Override
        void right(K key, R row) {
            output.collect(rights, new StreamRecord<>(new Keyed<>(key, row), row.time()));
        }

        @Override
        long reach(long watermark) {
            return Retime.moved(watermark, -holdBack);
        }
    }
}
