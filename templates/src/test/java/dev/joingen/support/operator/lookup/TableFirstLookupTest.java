package dev.joingen.support.operator.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.support.Event;
import dev.joingen.support.operator.JoinLogic;
import dev.joingen.support.operator.JoinType;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.changelog.Delta;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.time.Watermarks;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.state.storage.JobManagerCheckpointStorage;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.streaming.util.KeyedTwoInputStreamOperatorTestHarness;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What left rows and their watermark do while a table loads. The buffer is so small that waiting rows go to its file. */
class TableFirstLookupTest {
    private static final JoinLogic<String, Event, Event, String> UNUSED = (key, left, right, start, end) -> null;
    private static final Step<Event, Event, String, Event, Event, String> STEP = new Step<>(
            "test", JoinType.LEFT, new Event.Side("a"), new Event.Side("b"), UNUSED, Types.STRING, Types.STRING);

    private KeyedTwoInputStreamOperatorTestHarness<
                    String, Delta<String, Event>, Delta<String, Event>, LookupResult<String, Event, Event>>
            harness;
    private boolean broadcast;

    private void open(@Nullable OperatorSubtaskState state) throws Exception {
        BufferSize buffer = BufferSize.of(100_000);
        harness = new KeyedTwoInputStreamOperatorTestHarness<>(
                broadcast
                        ? new BroadcastTableLookup<>(STEP, StringSerializer.INSTANCE, null, buffer)
                        : new KeyedTableLookup<>(STEP, StringSerializer.INSTANCE, false, buffer),
                new Delta.Route<>(),
                new Delta.Route<>(),
                Types.STRING);
        harness.setCheckpointStorage(new JobManagerCheckpointStorage(64 << 20));
        harness.setup(new LookupResult.Serializer<>(
                Delta.serializer(StringSerializer.INSTANCE, Event.SERIALIZER), Event.SERIALIZER));
        harness.initializeState(state);
        harness.open();
    }

    private void restart(long checkpoint) throws Exception {
        OperatorSubtaskState state = harness.snapshot(checkpoint, 0);
        harness.close();
        open(state);
    }

    @AfterEach
    void close() throws Exception {
        harness.close();
    }

    private void left(int id) throws Exception {
        harness.processElement1(new Delta<>("k", "", null, new Event(id, "k", id)), id);
    }

    /** A row without a version is deleted. */
    private void table(String primaryKey, @Nullable Integer version) throws Exception {
        harness.processElement2(
                new Delta<>("k", primaryKey, null, version == null ? null : new Event(version, "k", 0)), 0);
    }

    private List<String> output() {
        List<String> shown = new ArrayList<>();
        for (Object element = harness.getOutput().poll();
                element != null;
                element = harness.getOutput().poll()) {
            if (element instanceof StreamRecord<?> record && record.getValue() instanceof LookupResult<?, ?, ?> found) {
                shown.add(record.getTimestamp() + ": "
                        + found.rights().stream()
                                .map(row -> ((Event) row).id())
                                .sorted()
                                .toList());
            } else if (element instanceof Watermark mark) {
                shown.add("watermark " + mark.getTimestamp());
            } else if (element instanceof WatermarkStatus status) {
                shown.add(status.isIdle() ? "idle" : "active");
            }
        }
        return shown;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void rowsAndTimeWaitForTheTableAndThenNeverAgain(boolean toEverySubtask) throws Exception {
        broadcast = toEverySubtask;
        open(null);
        left(1);
        table("x", 10);
        restart(1);
        left(2);
        harness.processWatermark1(new Watermark(5));
        harness.processWatermark2(new Watermark(Watermarks.HELD_BACK));
        table("x", 11);
        table("y", 20);
        assertThat(output()).isEmpty();

        harness.processWatermark2(Watermark.MAX_WATERMARK);
        assertThat(output()).containsExactly("1: [11, 20]", "2: [11, 20]", "watermark 5");

        restart(2);
        table("y", null);
        left(6);
        harness.processWatermark1(new Watermark(7));
        harness.processWatermarkStatus1(WatermarkStatus.IDLE);
        assertThat(output()).containsExactly("6: [11]", "watermark 7", "idle");
    }

    @Test
    void manyWaitingRowsComeOutInSlicesAndEachOnceAcrossARestart() throws Exception {
        open(null);
        table("x", 0);
        for (int id = 0; id < 150_000; id++) {
            left(id);
        }
        harness.processWatermark2(new Watermark(0));
        List<String> shown = output();
        assertThat(shown).hasSizeBetween(1, 149_999);

        restart(1);
        harness.processWatermark1(new Watermark(9));
        assertThat(output()).isEmpty();
        harness.advanceTime(1_000);
        shown.addAll(output());

        assertThat(shown)
                .isEqualTo(Stream.concat(
                                IntStream.range(0, 150_000).mapToObj(id -> id + ": [0]"), Stream.of("watermark 9"))
                        .toList());
    }
}
