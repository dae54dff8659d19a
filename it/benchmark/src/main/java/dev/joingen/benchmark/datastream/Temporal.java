package dev.joingen.benchmark.datastream;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;

/** A left temporal join: one value for each key, with its versions and the left rows that wait for the watermark. */
final class Temporal extends KeyedProcessFunction<Long, Item, Pair> {
    private static final long serialVersionUID = 1L;

    private transient ValueState<List<Item>> rows;

    @Override
    public void open(OpenContext context) {
        rows = getRuntimeContext().getState(new ValueStateDescriptor<>("rows", Item.LIST));
    }

    @Override
    public void processElement(Item row, Context context, Collector<Pair> out) throws IOException {
        List<Item> held = Objects.requireNonNullElseGet(rows.value(), ArrayList::new);
        held.add(row);
        rows.update(held);
        if (row.left) {
            context.timerService().registerEventTimeTimer(row.time);
        }
    }

    @Override
    public void onTimer(long time, OnTimerContext context, Collector<Pair> out) throws IOException {
        List<Item> held = rows.value();
        Item version = null;
        for (Item row : held) {
            if (!row.left && row.time <= time && (version == null || row.time >= version.time)) {
                version = row;
            }
        }
        List<Item> kept = new ArrayList<>(version == null ? List.of() : List.of(version));
        for (Item row : held) {
            if (row.time > time) {
                kept.add(row);
            } else if (row.left) {
                out.collect(Pair.of(row, version, 0));
            }
        }
        rows.update(kept.isEmpty() ? null : kept);
    }
}
