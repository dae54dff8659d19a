package dev.joingen.support.operator.stock;

import dev.joingen.support.time.Windows;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.triggers.EventTimeTrigger;
import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;

/** A window assigner for what Flink's DataStream API lacks, such as cumulative windows and local days. */
public final class FixedWindowAssigner extends WindowAssigner<Object, TimeWindow> {
    private static final long serialVersionUID = 1L;

    private final Windows windows;

    public FixedWindowAssigner(Windows windows) {
        this.windows = windows;
    }

    @Override
    public Collection<TimeWindow> assignWindows(Object row, long time, WindowAssignerContext context) {
        List<TimeWindow> all = new ArrayList<>();
        windows.alone(time, (start, end, stamp) -> all.add(new TimeWindow(start, end)));
        return all;
    }

    @Override
    public Trigger<Object, TimeWindow> getDefaultTrigger() {
        return EventTimeTrigger.create();
    }

    /** The form that Flink 1.20 requires and 2.x has dropped. */
    @SuppressWarnings({"deprecation", "unused"})
    public Trigger<Object, TimeWindow> getDefaultTrigger(StreamExecutionEnvironment environment) {
        return getDefaultTrigger();
    }

    @Override
    public TypeSerializer<TimeWindow> getWindowSerializer(ExecutionConfig config) {
        return new TimeWindow.Serializer();
    }

    @Override
    public boolean isEventTime() {
        return true;
    }
}
