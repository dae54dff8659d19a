package dev.joingen.support.operator.dedupe;

import dev.joingen.support.operator.Stamped;
import dev.joingen.support.state.log.Timeline;
import java.util.List;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.ListSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.InternalTimer;

/** Moves a {@code ReorderOperator}'s rows out of the keyed state in which state format 1 has them: a list for each key and time. */
final class ReorderMigration<T> extends TimerMigration {
    private final MapState<Long, List<T>> rowsByTime;
    private final Timeline<String, Stamped<T>> waiting;

    ReorderMigration(AbstractStreamOperator<?> operator, TypeSerializer<T> rows, Timeline<String, Stamped<T>> waiting) {
        super("user-timers");
        this.rowsByTime = operator.getRuntimeContext()
                .getMapState(new MapStateDescriptor<>("waiting", LongSerializer.INSTANCE, new ListSerializer<>(rows)));
        this.waiting = waiting;
    }

    @Override
    public void onEventTime(InternalTimer<String, VoidNamespace> timer) throws Exception {
        List<T> rows = rowsByTime.get(timer.getTimestamp());
        rowsByTime.remove(timer.getTimestamp());
        for (T row : rows) {
            waiting.add(timer.getKey(), new Stamped<>(timer.getTimestamp(), row), false);
        }
    }
}
