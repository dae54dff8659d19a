package dev.joingen.support.stock;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.join.Results;
import dev.joingen.support.join.Step;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/**
 * Joins the tagged rows of one key and window. It goes by their tags, and not by their number: a key can come twice on
 * one side and never on the other.
 */
public final class PairByTag<K, L, R, O> extends ProcessWindowFunction<Pair<K, L, R>, O, K, TimeWindow> {
    private static final long serialVersionUID = 1L;

    private final Step<?, ?, K, L, R, O> step;
    private transient Results<K, L, R, O> results;
    private transient @Nullable Collector<O> out;

    public PairByTag(Step<?, ?, K, L, R, O> step) {
        this.step = step;
    }

    @Override
    public void open(OpenContext context) {
        results = new Results<>(
                        step.type(),
                        step.logic(),
                        (row, time) -> requireNonNull(out).collect(row))
                .counted(step, getRuntimeContext());
    }

    @Override
    public void process(K key, Context context, Iterable<Pair<K, L, R>> rows, Collector<O> collector) {
        out = collector;
        List<L> lefts = new ArrayList<>();
        List<R> rights = new ArrayList<>();
        for (Pair<K, L, R> row : rows) {
            if (row.left() != null) {
                lefts.add(row.left());
            } else {
                rights.add(requireNonNull(row.right()));
            }
        }
        TimeWindow window = context.window();
        results.window(key, lefts, rights, window.getStart(), window.getEnd(), window.maxTimestamp());
    }
}
