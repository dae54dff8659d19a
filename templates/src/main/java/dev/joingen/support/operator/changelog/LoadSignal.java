package dev.joingen.support.operator.changelog;

import dev.joingen.support.time.Watermarks;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.state.BroadcastState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeutils.base.BooleanSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.watermark.Watermark;

/**
 * What an operator knows of one stream's progress from its watermarks, where those are no times.
 *
 * <p>The first one that is not negative says that the stream is <em>loaded</em>: it has given all that follows from what the job's sources had at
 * its start. After that, an odd one says that the stream is <em>settled</em>: no operator before this one has changes left to work off. A join tells
 * that before each checkpoint's barrier. Flink passes on the least watermark of all subtasks, which is even unless all are settled.
 */
public final class LoadSignal {
    /** Loaded and settled, before any barrier. */
    public static final Watermark LOADED = new Watermark(1);

    private static final String FLAG = "loaded";

    /** A restored job does not wait for its load again. */
    private final BroadcastState<String, Boolean> saved;

    private boolean isLoaded;
    private boolean isSettled = true;

    /** The name tells the operator's signals apart. Unless the operator {@code waits}, the stream counts as loaded. */
    public LoadSignal(OperatorStateStore state, String name, boolean waits) throws Exception {
        saved = state.getBroadcastState(
                new MapStateDescriptor<>(name + " load", StringSerializer.INSTANCE, BooleanSerializer.INSTANCE));
        if (!waits || saved.contains(FLAG)) {
            take(LOADED);
        }
    }

    public static Watermark beforeBarrier(long checkpoint, boolean isSettled) {
        return new Watermark(2 * checkpoint + (isSettled ? 1 : 0));
    }

    /** For a stream that cannot tell when it is loaded. It says at once that it is, in place of its own watermarks. */
    public static <T> DataStream<T> atOnce(DataStream<T> stream) {
        return stream.assignTimestampsAndWatermarks(WatermarkStrategy.forGenerator(context -> new AtOnce<T>()))
                .name("count as loaded");
    }

    public void take(Watermark mark) throws Exception {
        if (mark.getTimestamp() >= 0) {
            saved.put(FLAG, true);
            isLoaded = true;
            isSettled = mark.getTimestamp() % 2 == 1;
        }
    }

    public boolean isLoaded() {
        return isLoaded;
    }

    public boolean isSettled() {
        return isLoaded && isSettled;
    }

    /** For a job that reads its sources again. */
    public void reset() {
        saved.clear();
        isLoaded = false;
    }

    private static final class AtOnce<T> implements WatermarkGenerator<T> {
        @Override
        public void onEvent(T row, long time, WatermarkOutput output) {}

        @Override
        public void onPeriodicEmit(WatermarkOutput output) {
            output.emitWatermark(new org.apache.flink.api.common.eventtime.Watermark(Watermarks.LOADED));
        }
    }
}
