package dev.joingen.support.operator.lookup;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.Change;
import dev.joingen.support.flink.Wiring;
import dev.joingen.support.join.JoinOptions;
import dev.joingen.support.lookup.LookupTable;
import dev.joingen.support.operator.Placement;
import dev.joingen.support.operator.ResultEmitter;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.changelog.Delta;
import dev.joingen.support.operator.changelog.Deltas;
import dev.joingen.support.operator.changelog.RetentionPolicy;
import dev.joingen.support.serial.SerializedType;
import dev.joingen.support.state.BufferSize;
import java.util.List;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** Wires a lookup step into a job, on the native operators. */
public record LookupJoin<A, B, K, L, R, O>(
        Step<A, B, K, L, R, O> step, LookupTable<B> table, LookupOptions lookup, JoinOptions options) {

    public DataStream<O> rows(DataStream<A> left) {
        return join(Change.inserts(left), false)
                .map(Change::row, step.resultType())
                .name(step.name() + ": rows");
    }

    /** For the changelog of an earlier step. A retraction is looked up as its row was, and stays behind it. */
    public DataStream<Change<O>> changes(DataStream<Change<A>> left) {
        return join(left, true);
    }

    private DataStream<Change<O>> join(DataStream<Change<A>> left, boolean inOrder) {
        Placement<A, B, K, L, R, O> place = new Placement<>(step, left.getExecutionEnvironment(), options);
        DataStream<Delta<K, L>> probes = Deltas.of(
                place.names(),
                place.keys(),
                left,
                step.left(),
                RetentionPolicy.forever(RetentionPolicy.Layout.COUNTED),
                false,
                "left");
        DataStream<LookupResult<K, L, R>> found = place.named(
                find(probes, place, inOrder),
                "lookup",
                "look up " + step.right().name());
        return place.namedJoin(
                found.flatMap(new Pairs<>(step), Change.type(place.serializer(step.resultType()))), "join", "lookup");
    }

    private DataStream<LookupResult<K, L, R>> find(
            DataStream<Delta<K, L>> probes, Placement<A, B, K, L, R, O> place, boolean inOrder) {
        TypeInformation<LookupResult<K, L, R>> type = new SerializedType<>(
                LookupResult.class,
                new LookupResult.Serializer<>(
                        place.serializer(probes.getType()), step.right().keptSerializer()));
        if (lookup.preload || !table.findsKeys() || step.right().keyFields().isEmpty()) {
            return Wiring.chained(probes.transform(
                    "look up",
                    type,
                    new PreloadedLookup<>(
                            table, step.right(), place.keys(), lookup, BufferSize.claim(place.environment()))));
        }
        return Wiring.chained(
                probes.transform("look up", type, new LookupOperator<>(table, step.right(), lookup, inOrder)));
    }

    private static final class Pairs<K, L, R, O> extends RichFlatMapFunction<LookupResult<K, L, R>, Change<O>> {
        private static final long serialVersionUID = 1L;

        private final Step<?, ?, K, L, R, O> step;
        private transient ResultEmitter<K, L, R, O> added;
        private transient ResultEmitter<K, L, R, O> takenBack;
        private transient @Nullable Collector<Change<O>> out;

        Pairs(Step<?, ?, K, L, R, O> step) {
            this.step = step;
        }

        @Override
        public void open(OpenContext context) {
            added = new ResultEmitter<>(
                            step.type(),
                            step.logic(),
                            (row, time) -> requireNonNull(out).collect(Change.insert(row)))
                    .counted(step, getRuntimeContext());
            takenBack = new ResultEmitter<>(
                    step.type(),
                    step.logic(),
                    (row, time) -> requireNonNull(out).collect(Change.delete(row)));
        }

        @Override
        public void flatMap(LookupResult<K, L, R> found, Collector<Change<O>> collector) {
            out = collector;
            Delta<K, L> left = found.left();
            (left.after() != null ? added : takenBack).window(left.key(), List.of(left.row()), found.rights(), 0, 0, 0);
        }
    }
}
