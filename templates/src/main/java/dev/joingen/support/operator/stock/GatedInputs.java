package dev.joingen.support.operator.stock;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.flink.Wiring;
import dev.joingen.support.operator.JoinStreams;
import dev.joingen.support.operator.Keyed;
import dev.joingen.support.operator.Placement;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.timed.TimedInputs;
import dev.joingen.support.operator.timed.TimedJoinOperator;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.TimestampAdjuster;
import dev.joingen.support.time.Timing;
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
 * The inputs of a stock Flink operator, behind a gate that lets the same rows through as the native operator would
 * take. The rows have their timestamps, none is late, and none has a NULL key.
 */
public final class GatedInputs<A, B, K, L extends Timed, R extends Timed, O> {
    private final Placement<A, B, K, L, R, O> place;
    private final Timing timing;
    private final JoinStreams<A, B, O> gate;
    private final DataStream<Keyed<K, L>> left;
    private final DataStream<Keyed<K, R>> right;

    /** Whether the stock operator shows all its matched and unmatched rows, so that they can be counted. */
    public enum Counts {
        ALL,
        NONE
    }

    public GatedInputs(TimedInputs<A, B, K, L, R, O> inputs, Timing timing, Counts counts) {
        Step<A, B, K, L, R, O> step = inputs.place().step();
        this.place = inputs.place();
        this.timing = timing;
        OutputTag<Keyed<K, L>> lefts =
                new OutputTag<>("left", Keyed.type(place.keys(), step.left().keptSerializer()));
        OutputTag<Keyed<K, R>> rights =
                new OutputTag<>("right", Keyed.type(place.keys(), step.right().keptSerializer()));
        SingleOutputStreamOperator<O> passed = place.named(
                inputs.into(new Operator<>(step, timing, counts, lefts, rights)), "gate", "set late rows aside");
        this.gate = inputs.joined(passed);
        this.left = passed.getSideOutput(lefts);
        this.right = passed.getSideOutput(rights);
    }

    public DataStream<Keyed<K, L>> left() {
        return left;
    }

    public DataStream<Keyed<K, R>> right() {
        return timing.sharesWindows() ? rightInEachWindow() : right;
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
        return TimestampAdjuster.of(copies, (row, time) -> row.f0, 0)
                .map(row -> row.f1, right.getType())
                .name("rows");
    }

    /** The late rows, and the results of the rows that have a NULL key. */
    public JoinStreams<A, B, O> aside() {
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
    public JoinStreams<A, B, O> with(DataStream<O> results) {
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
            extends TimedJoinOperator<A, B, K, L, R, O> {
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
            super(step, timing, null);
            this.counts = counts;
            this.lefts = lefts;
            this.rights = rights;
            this.holdBack = timing instanceof Timing.Sessions ? 1 : 0;
        }

        @Override
        protected boolean counts() {
            return counts == Counts.ALL;
        }

        @Override
        protected void left(K key, L row) {
            output.collect(lefts, new StreamRecord<>(new Keyed<>(key, row), row.time()));
        }

        @Override
        protected void right(K key, R row) {
            output.collect(rights, new StreamRecord<>(new Keyed<>(key, row), row.time()));
        }

        @Override
        protected void onWatermark(long watermark) {
            emitWatermark(TimestampAdjuster.moved(watermark, -holdBack));
        }
    }
}
