package dev.joingen.benchmark.datastream;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;

/** A left interval join from 0 on, for hot keys: rows in buckets of time, so that a probe reads two, and a timer for each bucket. */
final class BucketedInterval extends KeyedProcessFunction<Long, Item, Pair> {
    private static final long serialVersionUID = 1L;

    private final long to;
    private final long width;
    private transient MapState<Long, List<Item>> buckets;

    BucketedInterval(long to) {
        this.to = to;
        this.width = to + 1;
    }

    @Override
    public void open(OpenContext context) {
        buckets = getRuntimeContext().getMapState(new MapStateDescriptor<>("buckets", Types.LONG, Item.LIST));
    }

    @Override
    public void processElement(Item row, Context context, Collector<Pair> out) throws Exception {
        long own = row.time / width;
        long neighbour = own + (row.left ? 1 : -1);
        List<Item> near = buckets.get(neighbour);
        if (near != null && SparseInterval.pair(row, near, 0, to, out)) {
            buckets.put(neighbour, near);
        }
        List<Item> held = buckets.get(own);
        if (held == null) {
            held = new ArrayList<>(2);
            context.timerService().registerEventTimeTimer((own + 2) * width);
        }
        SparseInterval.pair(row, held, 0, to, out);
        held.add(row);
        buckets.put(own, held);
    }

    @Override
    public void onTimer(long time, OnTimerContext context, Collector<Pair> out) throws Exception {
        long bucket = time / width - 2;
        for (Item row : buckets.get(bucket)) {
            if (row.left && !row.flag) {
                out.collect(Pair.of(row, null, 0));
            }
        }
        buckets.remove(bucket);
    }
}
