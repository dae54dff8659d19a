package dev.joingen.support.operator.sql;

import dev.joingen.support.operator.Keyed;
import dev.joingen.support.time.Timed;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.ListSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;

/**
 * Releases each key's rows in time order. Flink's interval join sets one timer for a key, by the first row that comes. An older row that
 * comes after it would be emitted as unmatched only then, and so be late for the operator that follows.
 */
final class TimeOrder<K, S extends Timed> extends KeyedProcessFunction<K, Keyed<K, S>, Keyed<K, S>> {
    private static final long serialVersionUID = 1L;

    private final TypeSerializer<S> rows;
    private transient MapState<Long, List<S>> waiting;

    TimeOrder(TypeSerializer<S> rows) {
        this.rows = rows;
    }

    @Override
    public void open(OpenContext context) {
        waiting = getRuntimeContext()
                .getMapState(new MapStateDescriptor<>("waiting", LongSerializer.INSTANCE, new ListSerializer<>(rows)));
    }

    @Override
    public void processElement(Keyed<K, S> keyed, Context context, Collector<Keyed<K, S>> out) throws Exception {
        long time = keyed.row().time();
        List<S> due = new ArrayList<>(Objects.requireNonNullElse(waiting.get(time), List.of()));
        due.add(keyed.row());
        waiting.put(time, due);
        context.timerService().registerEventTimeTimer(time);
    }

    @Override
    public void onTimer(long time, OnTimerContext context, Collector<Keyed<K, S>> out) throws Exception {
        for (S row : waiting.get(time)) {
            out.collect(new Keyed<>(context.getCurrentKey(), row));
        }
        waiting.remove(time);
    }
}
