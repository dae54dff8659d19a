package dev.joingen.support.operator.lookup;

import dev.joingen.support.lookup.LookupTable;
import dev.joingen.support.operator.JoinSide;
import dev.joingen.support.operator.changelog.Delta;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;

/** Finds rows in a copy of the whole table, which each subtask has. It is read anew for the first row after a refresh is due. */
final class PreloadedLookup<B, K, L, R> extends RichMapFunction<Delta<K, L>, LookupResult<K, L, R>> {
    private static final long serialVersionUID = 1L;

    private final LookupTable<B> table;
    private final JoinSide<B, K, R> side;
    private final LookupOptions options;
    private transient Map<K, List<R>> rows;
    private transient long loaded;

    PreloadedLookup(LookupTable<B> table, JoinSide<B, K, R> side, LookupOptions options) {
        this.table = table;
        this.side = side;
        this.options = options;
    }

    @Override
    public void open(OpenContext context) throws InterruptedException {
        rows = load();
    }

    @Override
    public LookupResult<K, L, R> map(Delta<K, L> left) throws InterruptedException {
        Duration refresh = options.refresh;
        if (refresh != null && Duration.ofNanos(System.nanoTime() - loaded).compareTo(refresh) >= 0) {
            rows = load();
        }
        return new LookupResult<>(left, rows.getOrDefault(left.key(), List.of()));
    }

    private Map<K, List<R>> load() throws InterruptedException {
        try (TableClient<B, K, R> client = new TableClient<>(table, side, options)) {
            Map<K, List<R>> all = client.all();
            loaded = System.nanoTime();
            return all;
        }
    }
}
