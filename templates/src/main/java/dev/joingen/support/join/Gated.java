package dev.joingen.support.join;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.Change;
import dev.joingen.support.Wiring;
import dev.joingen.support.state.Timed;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.typeutils.ResultTypeQueryable;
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
        this(Arrivals.of(step, left, right, options), timing, counts);
    }

    /** For a temporal step. Late versions are reported, and pass all the same. */
    public static <A, B, K, L extends Timed, R extends Timed, O> Gated<A, B, K, L, R, O> ofVersions(
            Step<A, B, K, L, R, O> step, DataStream<A> left, DataStream<Change<B>> right, JoinOptions options) {
        return new Gated<>(Arrivals.ofVersions(step, left, right, options), new Timing.Versions(), Counts.NONE);
    }

    private Gated(Arrivals<A, B, K, L, R, O> arrivals, Timing timing, Counts counts) {
        Step<A, B, K, L, R, O> step = arrivals.place().step();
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
        return timing instanceof Timing.Shared ? rightInEachWindow() : right;
    }

    /** Each right row once and at its own time, even in shared windows. */
    public DataStream<Keyed<K, R>> rightAsItIs() {
        return right;
    }

    /** Flink's interval join cannot tell a key's type from a lambda. */
    public <S> KeySelector<Keyed<K, S>, K> key() {
        return new ByKey<>(step().keyType());
    }

    /**
     * For shared windows: each right row once for each of its windows, at that window's last millisecond, where the left
     * rows of that window are.
     */
    private DataStream<Keyed<K, R>> rightInEachWindow() {
        Timing windows = timing;
        FlatMapFunction<Keyed<K, R>, Tuple2<Long, Keyed<K, R>>> copy = (row, out) ->
                windows.alone(row.row().time(), (start, end, stamp) -> out.collect(Tuple2.of(stamp, row)));
        DataStream<Tuple2<Long, Keyed<K, R>>> copies =
                right.flatMap(copy, Types.TUPLE(Types.LONG, right.getType())).name("into windows");
        return Retime.of(copies, (row, time) -> row.f0, 0)
                .map(row -> row.f1, right.getType())
                .name("rows");
    }

    /** The late rows, and the results of the rows that have a NULL key. */
    public Joined<A, B, O> aside() {
        return gate;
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

    private record ByKey<K, S>(TypeInformation<K> type) implements KeySelector<Keyed<K, S>, K>, ResultTypeQueryable<K> {
        @Override
        public K getKey(Keyed<K, S> row) {
            return requireNonNull(row.key());
        }

        @Override
        public TypeInformation<K> getProducedType() {
            return type;
        }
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
