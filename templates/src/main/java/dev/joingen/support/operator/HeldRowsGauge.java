package dev.joingen.support.operator;

import dev.joingen.support.state.log.Store;
import java.util.List;
import java.util.function.LongSupplier;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.runtime.state.StateInitializationContext;

/** How many rows a join holds, as a metric. After a rescale only the sum over its subtasks is right. */
public final class HeldRowsGauge implements Store {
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
    public void countAlso(LongSupplier inLogs) {
        total = () -> rows + inLogs.getAsLong();
    }

    @Override
    public void snapshot() throws Exception {
        saved.update(List.of(rows));
    }
}
