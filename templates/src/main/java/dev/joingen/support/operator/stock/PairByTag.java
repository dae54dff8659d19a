package dev.joingen.support.operator.stock;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.operator.Keyed;
import dev.joingen.support.operator.ResultEmitter;
import dev.joingen.support.operator.Step;
import dev.joingen.support.time.Timing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/**
 * Joins the tagged rows of one key and window, step by step. It goes by their tags, and not by their number: a key can
 * come twice on one side and never on the other.
 *
 * <p>The types of the steps differ, and {@code UnionJoin} has checked that each takes what the one before gives.
 */
@SuppressWarnings("unchecked")
public final class PairByTag<K, O> extends ProcessWindowFunction<Tagged<K>, O, K, TimeWindow> {
    private static final long serialVersionUID = 1L;

    private final Step<?, ?, ?, ?, ?, ?>[] steps;
    private final Timing timing;
    private transient List<ResultEmitter<K, Object, Object, Object>> results;
    private transient List<Object> emitted;

    PairByTag(List<Step<?, ?, K, ?, ?, ?>> steps, Timing timing) {
        this.steps = steps.toArray(Step<?, ?, ?, ?, ?, ?>[]::new);
        this.timing = timing;
    }

    @Override
    public void open(OpenContext context) {
        emitted = new ArrayList<>();
        results = new ArrayList<>();
        for (int i = 0; i < steps.length; i++) {
            results.add(new ResultEmitter<>(step(i).type(), step(i).logic(), (row, time) -> emitted.add(row))
                    .counted(step(i), getRuntimeContext()));
        }
    }

    @Override
    public void process(K key, Context context, Iterable<Tagged<K>> rows, Collector<O> out) {
        List<List<Object>> inputs = Stream.<List<Object>>generate(ArrayList::new)
                .limit(steps.length + 1L)
                .toList();
        rows.forEach(row -> inputs.get(row.tag()).add(row.row()));
        long end = context.window().getEnd();
        long start = timing.start(end, context.window().getStart());
        results.get(0).window(key, inputs.get(0), inputs.get(1), start, end, end - 1);
        for (int i = 1; i < steps.length; i++) {
            // A padded row can lack the key that its partner had.
            Map<Boolean, List<Object>> byHavingKey = emitted.stream()
                    .map(step(i).left()::keyed)
                    .collect(Collectors.partitioningBy(
                            row -> row.key() != null, Collectors.mapping(Keyed::row, Collectors.toList())));
            emitted.clear();
            results.get(i).window(null, requireNonNull(byHavingKey.get(false)), List.of(), start, end, end - 1);
            results.get(i).window(key, requireNonNull(byHavingKey.get(true)), inputs.get(i + 1), start, end, end - 1);
        }
        emitted.forEach(row -> out.collect((O) row));
        emitted.clear();
    }

    private Step<Object, Object, K, Object, Object, Object> step(int index) {
        return (Step<Object, Object, K, Object, Object, Object>) steps[index];
    }
}
