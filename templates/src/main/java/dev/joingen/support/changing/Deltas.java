package dev.joingen.support.changing;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.Change;
import dev.joingen.support.Changes;
import dev.joingen.support.Count;
import dev.joingen.support.Wiring;
import dev.joingen.support.join.JoinSide;
import dev.joingen.support.join.Keyed;
import dev.joingen.support.join.Placement;
import dev.joingen.support.serial.Wire;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.IntSerializer;
import org.apache.flink.metrics.Counter;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.Collector;

/** Turns an input's changes into those of a join's side. */
public final class Deltas {
    private Deltas() {}

    /**
     * Unless the layout is {@code ONE_ROW}, the changes are exact: each names the row that goes, and that row came before.
     */
    public static <I, K, S> DataStream<Delta<K, S>> of(
            Placement<?, ?, K, ?, ?, ?> place,
            DataStream<Change<I>> changes,
            JoinSide<I, K, S> side,
            Keep keep,
            String position) {
        TypeSerializer<Delta<K, S>> serializer = Delta.serializer(place.keys(), side.keptRows());
        TypeInformation<Delta<K, S>> type = Delta.type(place.keys(), side.keptRows());
        DataStream<Delta<K, S>> deltas = changes.flatMap(new Prepare<>(side, keep.layout()), type);
        Wiring.followParallelism(place.named(deltas, position, "key " + side.name()), changes);
        if (!side.changing() || keep.layout() == Keep.Layout.ONE_ROW) {
            return deltas;
        }
        DataStream<Delta<K, S>> exact = deltas.keyBy(Delta::id, Types.STRING)
                .flatMap(
                        keep.layout() == Keep.Layout.COUNTED
                                ? new CountRows<>(keep)
                                : new RememberRows<>(keep, serializer),
                        type);
        return place.named(exact, position + ".rows", "track " + side.name());
    }

    private static final class Prepare<I, K, S> extends RichFlatMapFunction<Change<I>, Delta<K, S>> {
        private static final long serialVersionUID = 1L;

        private final JoinSide<I, K, S> side;
        private final Keep.Layout layout;
        private transient Counter in;

        Prepare(JoinSide<I, K, S> side, Keep.Layout layout) {
            this.side = side;
            this.layout = layout;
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

        /** Each part has its length before it, so that no two keys give one text. */
        private String id(I row) {
            StringBuilder id = new StringBuilder();
            for (Object part : layout == Keep.Layout.ONE_ROW ? List.of() : side.primaryKey(row)) {
                String text = String.valueOf(part);
                id.append(text.length()).append(':').append(text);
            }
            return id.toString();
        }
    }

    /** Keeps each primary key's row, to take it back from its join key when it is replaced or deleted. */
    private static final class RememberRows<K, S> extends RichFlatMapFunction<Delta<K, S>, Delta<K, S>> {
        private static final long serialVersionUID = 1L;

        private final Keep keep;
        private final TypeSerializer<Delta<K, S>> serializer;
        private transient ValueState<Delta<K, S>> current;

        RememberRows(Keep keep, TypeSerializer<Delta<K, S>> serializer) {
            this.keep = keep;
            this.serializer = serializer;
        }

        @Override
        public void open(OpenContext context) {
            current = getRuntimeContext().getState(keep.expiring(new ValueStateDescriptor<>("row", serializer)));
        }

        @Override
        public void flatMap(Delta<K, S> next, Collector<Delta<K, S>> out) throws IOException {
            Delta<K, S> old = current.value();
            boolean stays = old != null && next.after() != null && Objects.equals(old.key(), next.key());
            if (old != null && !stays) {
                out.collect(new Delta<>(old.key(), next.id(), old.after(), null));
            }
            if (next.after() == null) {
                current.clear();
            } else {
                current.update(new Delta<>(next.key(), "", null, next.after()));
                out.collect(new Delta<>(
                        next.key(), next.id(), stays ? requireNonNull(old).after() : null, next.after()));
            }
        }
    }

    /** Counts the copies of each row, to drop the deletion of one that is not there. */
    private static final class CountRows<K, S> extends RichFlatMapFunction<Delta<K, S>, Delta<K, S>> {
        private static final long serialVersionUID = 1L;

        private final Keep keep;
        private transient ValueState<Integer> copies;

        CountRows(Keep keep) {
            this.keep = keep;
        }

        @Override
        public void open(OpenContext context) {
            copies = getRuntimeContext()
                    .getState(keep.expiring(new ValueStateDescriptor<>("copies", IntSerializer.INSTANCE)));
        }

        @Override
        public void flatMap(Delta<K, S> delta, Collector<Delta<K, S>> out) throws IOException {
            int count = Objects.requireNonNullElse(copies.value(), 0) + (delta.after() != null ? 1 : -1);
            if (count >= 0) {
                copies.update(count == 0 ? null : count);
                out.collect(new Delta<>(delta.key(), "", delta.before(), delta.after()));
            }
        }
    }
}
