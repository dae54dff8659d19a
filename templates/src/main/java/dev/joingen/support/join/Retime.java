package dev.joingen.support.join;

import dev.joingen.support.Wiring;
import java.io.Serializable;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Stamps rows with a time of their own, and moves the watermark by a constant. */
public final class Retime<T> extends AbstractStreamOperator<T> implements OneInputStreamOperator<T, T> {
    private static final long serialVersionUID = 1L;

    /** A row's time, given the one that it has. */
    public interface Stamp<T> extends Serializable {
        long of(T row, long time);
    }

    private final Stamp<T> stamp;
    private final long distance;

    private Retime(Stamp<T> stamp, long distance) {
        this.stamp = stamp;
        this.distance = distance;
    }

    public static <T> DataStream<T> of(DataStream<T> rows, Stamp<T> stamp, long distance) {
        DataStream<T> retimed =
                Wiring.chained(rows.transform("set times", rows.getType(), new Retime<>(stamp, distance)));
        Wiring.followParallelism(retimed, rows);
        return retimed;
    }

    /** The end of time stays where it is, and so does its beginning. */
    static long moved(long watermark, long distance) {
        return watermark == Long.MAX_VALUE || watermark < Long.MIN_VALUE / 2 ? watermark : watermark + distance;
    }

    @Override
    public void processElement(StreamRecord<T> record) {
        output.collect(record.replace(record.getValue(), stamp.of(record.getValue(), record.getTimestamp())));
    }

    @Override
    public void processWatermark(Watermark mark) {
        output.emitWatermark(new Watermark(moved(mark.getTimestamp(), distance)));
    }
}
