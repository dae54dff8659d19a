package dev.joingen.support.operator.dedupe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.support.operator.Keyed;
import dev.joingen.support.state.BufferSize;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.base.ListSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.state.rocksdb.EmbeddedRocksDBStateBackend;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.streaming.api.operators.KeyedProcessOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.apache.flink.util.Collector;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A row is its number, and the rows come shuffled. */
@SuppressWarnings("try")
class ReorderOperatorTest {
    private static final int ROWS = 600;
    private static final int ROWS_OF_A_TIME = 200;

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void rowsFromBeforeAndAfterARestartComeOutInTheirOrder(boolean rocksDb, boolean fromFormat1) throws Exception {
        List<Long> all = LongStream.range(0, ROWS).boxed().toList();
        List<Long> shuffled = new ArrayList<>(all);
        Collections.shuffle(shuffled, new Random(1));
        OperatorSubtaskState state;
        try (var before = harness(fromFormat1 ? new KeyedProcessOperator<>(new Format1()) : operator(), rocksDb)) {
            before.open();
            send(shuffled.subList(0, ROWS / 2), before);
            state = before.snapshot(1, 0);
        }
        try (var middle = harness(operator(), rocksDb)) {
            middle.initializeState(state);
            middle.open();
            send(shuffled.subList(ROWS / 2, ROWS), middle);
            middle.processWatermark(0);
            assertThat(middle.extractOutputValues()).isEqualTo(all.subList(0, ROWS_OF_A_TIME));
            state = middle.snapshot(2, 0);
        }
        try (var after = harness(operator(), rocksDb)) {
            after.initializeState(state);
            after.open();
            after.processWatermark(Long.MAX_VALUE);
            assertThat(after.extractOutputValues()).isEqualTo(all.subList(ROWS_OF_A_TIME, ROWS));
            assertThat(after.extractOutputStreamRecords())
                    .allMatch(row -> row.getTimestamp() == row.getValue() / ROWS_OF_A_TIME);
        }
    }

    private static ReorderOperator<Long> operator() {
        return new ReorderOperator<>(LongSerializer.INSTANCE, BufferSize.of(2_000));
    }

    private static KeyedOneInputStreamOperatorTestHarness<String, Keyed<Long, Long>, Long> harness(
            OneInputStreamOperator<Keyed<Long, Long>, Long> operator, boolean rocksDb) throws Exception {
        var harness = new KeyedOneInputStreamOperatorTestHarness<String, Keyed<Long, Long>, Long>(
                operator, row -> "k" + row.row() % 3, Types.STRING);
        if (rocksDb) {
            harness.setStateBackend(new EmbeddedRocksDBStateBackend());
        }
        harness.setup(LongSerializer.INSTANCE);
        return harness;
    }

    private static void send(
            List<Long> rows, KeyedOneInputStreamOperatorTestHarness<String, Keyed<Long, Long>, Long> harness)
            throws Exception {
        for (long row : rows) {
            harness.processElement(new Keyed<>(row, row), row / ROWS_OF_A_TIME);
        }
    }

    /** Stores rows as 0.1.0 does. */
    private static final class Format1 extends KeyedProcessFunction<String, Keyed<Long, Long>, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(Keyed<Long, Long> row, Context context, Collector<Long> out) throws Exception {
            MapState<Long, List<Keyed<Long, Long>>> waiting = getRuntimeContext()
                    .getMapState(new MapStateDescriptor<>(
                            "waiting",
                            LongSerializer.INSTANCE,
                            new ListSerializer<>(Keyed.serializer(LongSerializer.INSTANCE, LongSerializer.INSTANCE))));
            List<Keyed<Long, Long>> rows =
                    new ArrayList<>(Objects.requireNonNullElse(waiting.get(context.timestamp()), List.of()));
            rows.add(row);
            waiting.put(context.timestamp(), rows);
            context.timerService().registerEventTimeTimer(context.timestamp());
        }
    }
}
