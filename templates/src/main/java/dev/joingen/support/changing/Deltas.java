package dev.joingen.support.changing;

import dev.joingen.support.Change;
import dev.joingen.support.Changes;
import dev.joingen.support.Count;
import dev.joingen.support.Identity;
import dev.joingen.support.Wiring;
import dev.joingen.support.join.JoinSide;
import dev.joingen.support.join.Keyed;
import dev.joingen.support.join.Placement;
import dev.joingen.support.serial.Wire;
import dev.joingen.support.state.BufferSize;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** Turns an input's changes into those of a join's side. */
public final class Deltas {
    private Deltas() {}

    /**
     * Unless the layout is {@code ONE_ROW}, the changes are exact: each names the row that goes, and that row came before.
     *
     * @param joinHasRows whether the join finds a row with a key by its id, so that a change need not bring it
     */
    public static <I, K, S> DataStream<Delta<K, S>> of(
            Placement<?, ?, K, ?, ?, ?> place,
            DataStream<Change<I>> changes,
            JoinSide<I, K, S> side,
            Keep keep,
            boolean joinHasRows,
            String position) {
        TypeInformation<Delta<K, S>> type = Delta.type(place.keys(), side.keptRows());
        DataStream<Delta<K, S>> deltas =
                changes.flatMap(new Prepare<>(side, keep, !joinHasRows && !side.changing()), type);
        Wiring.followParallelism(place.named(deltas, position, "key " + side.name()), changes);
        if (!side.changing() || keep.layout() == Keep.Layout.ONE_ROW) {
            return deltas;
        }
        DataStream<Delta<K, S>> exact = deltas.keyBy(Delta::id, Types.STRING)
                .transform(
                        "track",
                        type,
                        new Tracker<>(
                                side.name(),
                                keep,
                                joinHasRows,
                                place.keys(),
                                side.keptRows(),
                                BufferSize.of(place.environment())));
        return place.named(exact, position + ".rows", "track " + side.name());
    }

    private static final class Prepare<I, K, S> extends RichFlatMapFunction<Change<I>, Delta<K, S>>
            implements CheckpointedFunction {
        private static final long serialVersionUID = 1L;

        private final JoinSide<I, K, S> side;
        private final Keep keep;
        private final Keep.Layout layout;
        private final boolean countsExpiry;
        private transient Counter in;
        private transient @Nullable Expiry expiry;

        /** It counts the rows that expire if neither the join nor a tracker does. */
        Prepare(JoinSide<I, K, S> side, Keep keep, boolean countsExpiry) {
            this.side = side;
            this.keep = keep;
            this.layout = keep.layout();
            this.countsExpiry = countsExpiry;
        }

        @Override
        public void initializeState(FunctionInitializationContext context) throws Exception {
            expiry = countsExpiry
                    ? Expiry.of(
                            keep,
                            "appended",
                            side.name(),
                            getRuntimeContext(),
                            context.getOperatorStateStore(),
                            System.currentTimeMillis(),
                            expired -> {})
                    : null;
        }

        @Override
        public void snapshotState(FunctionSnapshotContext context) throws Exception {
            if (expiry != null) {
                expiry.snapshot(System.currentTimeMillis());
            }
        }

        @Override
        public void open(OpenContext context) {
            in = Count.in(getRuntimeContext().getMetricGroup(), side);
        }

        @Override
        public void flatMap(Change<I> change, Collector<Delta<K, S>> out) {
            I row = change.row();
            if (layout == Keep.Layout.COUNTED) {
                if (side.accepts(row)) {
                    // Rows that differ only in fields which the join drops are still different rows.
                    String id = side.changing() ? Wire.bytes(row, side.rows()).toBase64() : "";
                    Keyed<K, S> keyed = change.adds() ? side.keyed(row) : new Keyed<>(side.key(row), side.keep(row, 0));
                    if (expiry != null && keyed.key() != null) {
                        expiry.add(System.currentTimeMillis());
                    }
                    in.inc();
                    out.collect(Delta.of(keyed, id, change.adds()));
                }
            } else if (change.adds() && side.accepts(row)) {
                in.inc();
                out.collect(Delta.of(side.keyed(row), id(row), true));
            } else if (!change.adds() || side.keyProblem(row) == null) {
                new Changes<>(side).require(Change.delete(row));
                in.inc();
                out.collect(new Delta<>(layout == Keep.Layout.ONE_ROW ? side.key(row) : null, id(row), null, null));
            }
        }

        private String id(I row) {
            return layout == Keep.Layout.ONE_ROW ? "" : Identity.of(side.primaryKey(row));
        }
    }
}
