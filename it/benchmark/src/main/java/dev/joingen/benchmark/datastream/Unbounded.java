package dev.joingen.benchmark.datastream;

import java.io.IOException;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;

/** A left join of changing rows, by their ids, with the one right row of their key. */
final class Unbounded extends KeyedProcessFunction<Long, Item, Pair> {
    private static final long serialVersionUID = 1L;

    private transient MapState<Long, Item> lefts;
    private transient ValueState<Item> right;

    /** Keyed by id, it deletes a row from its old key when it moves to another. */
    static final class Moves extends KeyedProcessFunction<Long, Item, Item> {
        private static final long serialVersionUID = 1L;

        private transient ValueState<Long> key;

        @Override
        public void open(OpenContext context) {
            key = getRuntimeContext().getState(new ValueStateDescriptor<>("key", Types.LONG));
        }

        @Override
        public void processElement(Item row, Context context, Collector<Item> out) throws IOException {
            Long old = key.value();
            boolean stays = old != null && old == row.key && !row.flag;
            if (old != null && !stays) {
                Item deletion = row.copy();
                deletion.key = old;
                deletion.flag = true;
                out.collect(deletion);
            }
            if (!stays) {
                key.update(row.flag ? null : row.key);
            }
            if (!row.flag) {
                out.collect(row);
            }
        }
    }

    @Override
    public void open(OpenContext context) {
        lefts = getRuntimeContext().getMapState(new MapStateDescriptor<>("lefts", Types.LONG, Item.TYPE));
        right = getRuntimeContext().getState(new ValueStateDescriptor<>("right", Item.TYPE));
    }

    @Override
    public void processElement(Item row, Context context, Collector<Pair> out) throws Exception {
        Item partner = right.value();
        if (!row.left) {
            for (Item left : lefts.values()) {
                out.collect(Pair.retraction(left, partner));
                out.collect(Pair.of(left, row, 0));
            }
            right.update(row);
            return;
        }
        Item old = lefts.get(row.id);
        if (old != null) {
            out.collect(Pair.retraction(old, partner));
        }
        if (row.flag) {
            lefts.remove(row.id);
        } else {
            lefts.put(row.id, row);
            out.collect(Pair.of(row, partner, 0));
        }
    }
}
