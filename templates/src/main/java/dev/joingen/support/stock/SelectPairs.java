package dev.joingen.support.stock;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.Count;
import dev.joingen.support.join.Keyed;
import dev.joingen.support.join.Step;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.util.Collector;

/** Tests the condition on each pair of an {@code intervalJoin}, and makes its result. */
public final class SelectPairs<K, L, R, O> extends ProcessJoinFunction<Keyed<K, L>, Keyed<K, R>, O> {
    private static final long serialVersionUID = 1L;

    private final Step<?, ?, K, L, R, O> step;
    private transient Count matched;

    public SelectPairs(Step<?, ?, K, L, R, O> step) {
        this.step = step;
    }

    @Override
    public void open(OpenContext context) {
        matched = new Count(getRuntimeContext(), Count.Kind.MATCHED, step.name());
    }

    @Override
    public void processElement(Keyed<K, L> left, Keyed<K, R> right, Context context, Collector<O> out) {
        K key = requireNonNull(left.key());
        if (step.logic().matches(key, left.row(), right.row())) {
            matched.add();
            O row = step.logic().result(key, left.row(), right.row(), 0, 0);
            if (row != null) {
                out.collect(row);
            }
        }
    }
}
