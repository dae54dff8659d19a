package dev.joingen.support.state;

import java.util.List;
import java.util.function.LongSupplier;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.runtime.state.StateInitializationContext;

/** How many rows a join holds, as a metric. After a rescale only the sum over its subtasks is right. */
public final class HeldRowsGauge {
    private final ListState<Long> saved;
    private long rows;
    private volatile LongSupplier total = () -> rows;

    public HeldRowsGauge(StateInitializationContext context, MetricGroup metrics) throws Exception {
        saved = context.getOperatorStateStore()
                .getListState(new ListStateDescriptor<>("held rows", LongSerializer.INSTANCE));
        saved.get().forEach(this::add);
        metrics.addGroup("joingen").gauge("bufferedRows", () -> total.getAsLong());
    }

    public void add(long count) {
        rows += count;
    }

    /** For rows in logs, which count them themselves, also after a restore. */
    public void countOnly(LongSupplier inLogs) {
        total = inLogs;
    }

    /** The same, for a join that has both cells and logs. */
    public void countAlso(LongSupplier inLogs) {
        total = () -> rows + inLogs.getAsLong();
    }

    public void save() throws Exception {
        saved.update(List.of(rows));
    }
}
