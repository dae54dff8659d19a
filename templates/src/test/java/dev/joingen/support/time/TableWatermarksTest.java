package dev.joingen.support.time;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.support.input.Input;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.junit.jupiter.api.Test;

/** A table's first watermark says that it is loaded. */
class TableWatermarksTest {
    /** Its rows are their own times. */
    private record Times(boolean isTable) implements Input<Long> {
        @Override
        public String name() {
            return "times";
        }

        @Override
        public TypeInformation<Long> type() {
            return Types.LONG;
        }

        @Override
        public TypeSerializer<Long> serializer() {
            return LongSerializer.INSTANCE;
        }

        @Override
        public boolean has(Trait trait) {
            return isTable && trait == Trait.TABLE;
        }

        @Override
        public Instant time(Long row) {
            return Instant.ofEpochMilli(row);
        }
    }

    private static List<Long> afterOneRow(WatermarkStrategy<Long> strategy) {
        List<Long> watermarks = new ArrayList<>();
        WatermarkOutput output = new WatermarkOutput() {
            @Override
            public void emitWatermark(Watermark watermark) {
                watermarks.add(watermark.getTimestamp());
            }

            @Override
            public void markIdle() {}

            @Override
            public void markActive() {}
        };
        WatermarkGenerator<Long> generator = strategy.createWatermarkGenerator(null);
        generator.onEvent(1_000L, 1_000, output);
        generator.onPeriodicEmit(output);
        return watermarks;
    }

    @Test
    void noneFollowsFromTheTimeOfARow() {
        assertThat(afterOneRow(Watermarks.periodic(new Times(false)))).contains(999L);
        assertThat(afterOneRow(Watermarks.periodic(new Times(true)))).isEmpty();
        assertThat(afterOneRow(Watermarks.afterEveryRow(new Times(true), time -> time)))
                .isEmpty();
    }
}
