package dev.joingen.support.connector.kafka;

import java.time.Duration;
import java.util.function.LongSupplier;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;

/** A partition's watermarks, for which the time that its reader is made to wait is no silence. Its rows would be late if it became idle. */
final class PacedWatermarks<T> implements WatermarkGenerator<T> {
    private final WatermarkGenerator<T> generator;
    private final long idleNanos;
    private final LongSupplier readingNanos;
    private boolean sawRow;
    private long silentSince;

    /** The generator says it only once. */
    private boolean calledIdle;

    PacedWatermarks(WatermarkGenerator<T> generator, Duration idle, LongSupplier readingNanos) {
        this.generator = generator;
        this.idleNanos = idle.toNanos();
        this.readingNanos = readingNanos;
        this.silentSince = readingNanos.getAsLong();
    }

    @Override
    public void onEvent(T row, long time, WatermarkOutput output) {
        sawRow = true;
        generator.onEvent(row, time, output);
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput output) {
        if (sawRow) {
            sawRow = false;
            calledIdle = false;
            silentSince = readingNanos.getAsLong();
        }
        generator.onPeriodicEmit(new WatermarkOutput() {
            @Override
            public void emitWatermark(Watermark watermark) {
                output.emitWatermark(watermark);
            }

            @Override
            public void markIdle() {
                calledIdle = true;
            }

            @Override
            public void markActive() {
                output.markActive();
            }
        });
        if (calledIdle && readingNanos.getAsLong() - silentSince >= idleNanos) {
            calledIdle = false;
            output.markIdle();
        }
    }
}
