package dev.joingen.benchmark.datastream;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;

/** A left interval join for keys with few rows: one value for each key, read and written once for a row, and a timer for each row. */
final class SparseInterval extends KeyedProcessFunction<Long, Item, Pair> {
    private static final long serialVersionUID = 1L;

    private final long from;
    private final long to;
    private transient ValueState<List<Item>> rows;

    SparseInterval(long from, long to) {
        this.from = from;
        this.to = to;
    }

    @Override
    public void open(OpenContext context) {
        rows = getRuntimeContext().getState(new ValueStateDescriptor<>("rows", Item.LIST));
    }

    @Override
    public void processElement(Item row, Context context, Collector<Pair> out) throws IOException {
        List<Item> held = Objects.requireNonNullElseGet(rows.value(), () -> new ArrayList<>(2));
        pair(row, held, from, to, out);
        held.add(row);
        rows.update(held);
        context.timerService().registerEventTimeTimer(due(row));
    }

    /** Emits the row's pairs among these, and flags the left rows. Returns whether one of the list got its flag. */
    static boolean pair(Item row, List<Item> held, long from, long to, Collector<Pair> out) {
        boolean flagged = false;
        for (Item other : held) {
            Item left = row.left ? row : other;
            Item right = row.left ? other : row;
            if (other.left != row.left && right.time >= left.time + from && right.time <= left.time + to) {
                flagged |= !row.left && !left.flag;
                left.flag = true;
                out.collect(Pair.of(left, right, 0));
            }
        }
        return flagged;
    }

    private long due(Item row) {
        return row.left ? row.time + to : row.time - from;
    }

    @Override
    public void onTimer(long time, OnTimerContext context, Collector<Pair> out) throws IOException {
        List<Item> held = rows.value();
        for (Iterator<Item> all = held.iterator(); all.hasNext(); ) {
            Item row = all.next();
            if (due(row) <= time) {
                all.remove();
                if (row.left && !row.flag) {
                    out.collect(Pair.of(row, null, 0));
                }
            }
        }
        rows.update(held.isEmpty() ? null : held);
    }
}
