package dev.joingen.support.released;

import dev.joingen.support.operator.Stamped;
import dev.joingen.support.state.log.Timeline;
import java.util.List;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.ListSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.InternalTimeServiceManager;
import org.apache.flink.util.function.BiConsumerWithException;

/** Reads the keyed state that {@code dedupe} has in state format 1. */
public final class ReleasedDedupe {
    private static final String WAITING = "waiting";

    private ReleasedDedupe() {}

    /** Moves the rows that wait for their watermark, one for each key and time, and tells when each key's open run began. */
    public static <T> void moveRowsAndRuns(
            AbstractStreamOperator<?> operator,
            InternalTimeServiceManager<?> timers,
            TypeSerializer<T> rows,
            Timeline<String, Stamped<T>> waiting,
            BiConsumerWithException<String, Long, Exception> startRun)
            throws Exception {
        MapState<Long, T> rowsByTime = operator.getRuntimeContext()
                .getMapState(new MapStateDescriptor<>(WAITING, LongSerializer.INSTANCE, rows));
        ValueState<Long> startOfRun =
                operator.getRuntimeContext().getState(new ValueStateDescriptor<>("last kept", LongSerializer.INSTANCE));
        new ReleasedTimers<String, VoidNamespace>(timer -> {
                    T row = rowsByTime.get(timer.getTimestamp());
                    Long start = startOfRun.value();
                    rowsByTime.remove(timer.getTimestamp());
                    startOfRun.clear();
                    if (row != null) {
                        waiting.add(timer.getKey(), new Stamped<>(timer.getTimestamp(), row), false);
                    }
                    if (start != null) {
                        startRun.accept(timer.getKey(), start);
                    }
                })
                .fireAll(operator, timers, "due", VoidNamespaceSerializer.INSTANCE);
    }

    /** Moves the rows that wait to be put back into their order of arrival: a list for each key and time. */
    public static <T> void moveRowsToReorder(
            AbstractStreamOperator<?> operator,
            InternalTimeServiceManager<?> timers,
            TypeSerializer<T> rows,
            Timeline<String, Stamped<T>> waiting)
            throws Exception {
        MapState<Long, List<T>> rowsByTime = operator.getRuntimeContext()
                .getMapState(new MapStateDescriptor<>(WAITING, LongSerializer.INSTANCE, new ListSerializer<>(rows)));
        new ReleasedTimers<String, VoidNamespace>(timer -> {
                    List<T> due = rowsByTime.get(timer.getTimestamp());
                    rowsByTime.remove(timer.getTimestamp());
                    for (T row : due) {
                        waiting.add(timer.getKey(), new Stamped<>(timer.getTimestamp(), row), false);
                    }
                })
                .fireAll(operator, timers, "user-timers", VoidNamespaceSerializer.INSTANCE);
    }
}
