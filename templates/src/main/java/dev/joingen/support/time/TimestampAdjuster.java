package dev.joingen.support.time;

import dev.joingen.support.flink.Wiring;
import java.io.Serializable;
import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/** Stamps rows with a time of their own, and moves the watermark by a constant. */
public final class TimestampAdjuster<T> extends AbstractStreamOperator<T> implements OneInputStreamOperator<T, T> {
    private static final long serialVersionUID = 1L;

    /** A row's time, given the one that it has. */
    public interface Stamp<T> extends Serializable {
        long of(T row, long time);
    }

    private final Stamp<T> stamp;
    private final long distance;
    private final boolean passesIdleness;

    private TimestampAdjuster(Stamp<T> stamp, long distance, boolean passesIdleness) {
        this.passesIdleness = passesIdleness;
        this.stamp = stamp;
        this.distance = distance;
    }

    public static <T> DataStream<T> of(DataStream<T> rows, Stamp<T> stamp, long distance) {
        return new TimestampAdjuster<>(stamp, distance, true).after(rows);
    }

    /**
     * A step's results, with a watermark that none of them is behind. They never count as idle: the step may hold rows,
     * and the next one's time must not pass those.
     */
    public static <T> DataStream<T> forNextStep(DataStream<T> rows, Duration holdBack) {
        return new TimestampAdjuster<T>((row, time) -> time, -holdBack.toMillis(), false).after(rows);
    }

    private DataStream<T> after(DataStream<T> rows) {
        DataStream<T> retimed = Wiring.chained(rows.transform("set times", rows.getType(), this));
        Wiring.followParallelism(retimed, rows);
        return retimed;
    }

    @Override
    public void processWatermarkStatus(WatermarkStatus status) throws Exception {
        if (passesIdleness) {
            super.processWatermarkStatus(status);
        }
    }

    /**
     * The end of time stays where it is, even after a stock operator has taken its delay off it. So does the beginning,
     * unless it is moved forward: then it goes to 0, where that delay cannot make it wrap around.
     */
    public static long moved(long watermark, long distance) {
        if (watermark < Long.MIN_VALUE / 2) {
            return distance > 0 ? 0 : watermark;
        }
        return watermark > Long.MAX_VALUE / 2 ? Long.MAX_VALUE : watermark + distance;
    }

    /** The record is left as it is: a function that emits several rows at once reuses it, and sets its timestamp only once. */
    @Override
    public void processElement(StreamRecord<T> record) {
        output.collect(new StreamRecord<>(record.getValue(), stamp.of(record.getValue(), record.getTimestamp())));
    }

    @Override
    public void processWatermark(Watermark mark) {
        output.emitWatermark(new Watermark(moved(mark.getTimestamp(), distance)));
    }
}
