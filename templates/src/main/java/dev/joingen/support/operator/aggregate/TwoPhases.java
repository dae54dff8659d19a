package dev.joingen.support.operator.aggregate;

import dev.joingen.support.flink.Wiring;
import dev.joingen.support.operator.Keyed;
import dev.joingen.support.operator.OperatorNames;
import dev.joingen.support.state.BufferSize;
import java.util.Objects;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;

/** Wires the two phases of an aggregate: a local fold where the rows are, and then one merge for each group. */
record TwoPhases<I, K, A, O>(OperatorNames names, Fold<I, K, A, O> fold) {
    BufferSize claimBuffer() {
        return BufferSize.claim(names.environment());
    }

    <E, T> DataStream<T> wire(
            DataStream<E> rows,
            Slices slices,
            LocalFold.Flush flush,
            GroupOperator<K, A, O, T> merge,
            TypeInformation<T> resultType) {
        TypeInformation<Keyed<K, Partial<A>>> type =
                Keyed.type(names.serializer(fold.keyType()), new Partial.Serializer<>(fold.accumulatorSerializer()));
        DataStream<Keyed<K, Partial<A>>> partials = Wiring.chained(
                rows.transform("fold", type, new LocalFold<E, I, K, A>(names.prefix(), fold, slices, flush)));
        Wiring.followParallelism(names.named(partials, "fold", "fold locally"), rows);
        return names.named(
                partials.keyBy(partial -> Objects.requireNonNull(partial.key()), fold.keyType())
                        .transform("merge", resultType, merge),
                "merge",
                "merge groups");
    }
}
