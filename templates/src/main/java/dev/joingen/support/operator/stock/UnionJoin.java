package dev.joingen.support.operator.stock;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.flink.Wiring;
import dev.joingen.support.operator.JoinStreams;
import dev.joingen.support.operator.Keyed;
import dev.joingen.support.operator.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.datastream.DataStream;

/** The tagged union of a window step's inputs, or of those of several steps in a row that have one key. */
public final class UnionJoin<A, B, K, O> {
    private final GatedInputs<A, B, K, ?, ?, O> last;
    private final List<Step<?, ?, K, ?, ?, ?>> steps;
    private final List<DataStream<? extends Keyed<K, ?>>> inputs;

    private UnionJoin(
            GatedInputs<A, B, K, ?, ?, O> last,
            List<Step<?, ?, K, ?, ?, ?>> steps,
            List<DataStream<? extends Keyed<K, ?>>> inputs) {
        this.last = last;
        this.steps = steps;
        this.inputs = inputs;
    }

    public static <A, B, K, O> UnionJoin<A, B, K, O> of(GatedInputs<A, B, K, ?, ?, O> gated) {
        return new UnionJoin<>(gated, List.of(gated.step()), List.of(gated.left(), gated.right()));
    }

    /** The late rows of the last step, and its results that have a NULL key. These are the next step's left input. */
    public JoinStreams<A, B, O> aside() {
        return last.aside();
    }

    public <C, P> UnionJoin<O, C, K, P> then(GatedInputs<O, C, K, ?, ?, P> next) {
        List<Step<?, ?, K, ?, ?, ?>> moreSteps = new ArrayList<>(steps);
        List<DataStream<? extends Keyed<K, ?>>> moreInputs = new ArrayList<>(inputs);
        moreSteps.add(next.step());
        moreInputs.add(next.rightAsItIs());
        return new UnionJoin<>(next, moreSteps, moreInputs);
    }

    /** All inputs in one stream. A row's tag is its input's place. */
    public DataStream<Tagged<K>> tagged() {
        List<TypeSerializer<?>> serializers =
                new ArrayList<>(List.of(last.place().keys(), steps.get(0).left().keptSerializer()));
        steps.forEach(step -> serializers.add(step.right().keptSerializer()));
        TypeInformation<Tagged<K>> type = Tagged.type(serializers);
        return IntStream.range(0, inputs.size())
                .mapToObj(tag -> tagged(inputs.get(tag), tag, type))
                .reduce(Wiring::union)
                .orElseThrow();
    }

    private static <K, T extends Keyed<K, ?>> DataStream<Tagged<K>> tagged(
            DataStream<T> rows, int tag, TypeInformation<Tagged<K>> type) {
        return rows.map(row -> new Tagged<>(tag, requireNonNull(row.key()), row.row()), type)
                .name("tag " + tag);
    }

    public PairByTag<K, O> pairByTag() {
        return new PairByTag<>(steps, last.timing());
    }

    /** The step's streams, given what the window function emits. */
    public JoinStreams<A, B, O> with(DataStream<O> rows) {
        return last.with(last.place().namedJoin(rows, "union", "union"));
    }
}
