package dev.joingen.support.operator.dedupe;

import dev.joingen.support.operator.Stamped;
import dev.joingen.support.state.log.Timeline;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.InternalTimer;

/** Moves a dedupe's rows and runs out of the keyed state in which state format 1 has them. */
final class DedupeMigration<T> extends TimerMigration {
    private final MapState<Long, T> rowsByTime;
    private final ValueState<Long> startOfRun;
    private final Timeline<String, Stamped<T>> waiting;
    private final Runs<T> runs;

    DedupeMigration(
            AbstractStreamOperator<?> operator,
            TypeSerializer<T> rows,
            Timeline<String, Stamped<T>> waiting,
            Runs<T> runs) {
        super("due");
        this.rowsByTime = operator.getRuntimeContext()
                .getMapState(new MapStateDescriptor<>("waiting", LongSerializer.INSTANCE, rows));
        this.startOfRun =
                operator.getRuntimeContext().getState(new ValueStateDescriptor<>("last kept", LongSerializer.INSTANCE));
        this.waiting = waiting;
        this.runs = runs;
    }

    @Override
    public void onEventTime(InternalTimer<String, VoidNamespace> timer) throws Exception {
        T row = rowsByTime.get(timer.getTimestamp());
        Long start = startOfRun.value();
        rowsByTime.remove(timer.getTimestamp());
        startOfRun.clear();
        if (row != null) {
            waiting.add(timer.getKey(), new Stamped<>(timer.getTimestamp(), row), false);
        }
        if (start != null) {
            runs.add(timer.getKey(), new Stamped<>(start, null), null);
        }
    }
}
