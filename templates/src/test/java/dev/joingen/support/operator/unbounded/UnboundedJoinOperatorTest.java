package dev.joingen.support.operator.unbounded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.support.Event;
import dev.joingen.support.join.JoinOptions;
import dev.joingen.support.metrics.RowCounter;
import dev.joingen.support.operator.JoinLogic;
import dev.joingen.support.operator.JoinType;
import dev.joingen.support.operator.Keyed;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.changelog.Delta;
import dev.joingen.support.operator.changelog.LoadSignal;
import dev.joingen.support.operator.changelog.RetentionPolicy;
import dev.joingen.support.state.BufferSize;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.streaming.util.KeyedTwoInputStreamOperatorTestHarness;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The order and kinds of a changelog's entries, and what a ttl does. */
class UnboundedJoinOperatorTest {
    private static final RetentionPolicy ONE = RetentionPolicy.forever(RetentionPolicy.Layout.ONE_ROW);
    private static final RetentionPolicy COUNTED = RetentionPolicy.forever(RetentionPolicy.Layout.COUNTED);

    private KeyedTwoInputStreamOperatorTestHarness<
                    String, Delta<String, Event>, InputChange<String>, StarMessage<String, String>>
            harness;
    private JoinOptions options = JoinOptions.defaults();
    private UnboundedJoinOperator<String, Event, Event, String> operator;

    private record Logic() implements JoinLogic<String, Event, Event, String> {
        @Override
        public String result(String key, Event left, Event right, long start, long end) {
            return (left == null ? "" : left.id()) + "/" + (right == null ? "" : right.id());
        }
    }

    private void open(RetentionPolicy left, RetentionPolicy right, OperatorSubtaskState state) throws Exception {
        Step<Event, Event, String, Event, Event, String> step = new Step<>(
                "test",
                JoinType.LEFT,
                new Event.Side("a"),
                new Event.Side("b"),
                new Logic(),
                Types.STRING,
                Types.STRING);
        TypeSerializer<Delta<String, Event>> deltas = Delta.serializer(StringSerializer.INSTANCE, Event.SERIALIZER);
        TypeSerializer<InputChange<String>> changes = new InputChange.Serializer<>(deltas, deltas);
        operator = new UnboundedJoinOperator<>(step, left, right, changes, options, BufferSize.of(64 << 20));
        harness = new KeyedTwoInputStreamOperatorTestHarness<>(
                operator, new Delta.Route<>(), new UnboundedJoin.ByKey<>(), Types.STRING);
        harness.setup(
                StarMessage.type(StringSerializer.INSTANCE, changes).createSerializer(new SerializerConfigImpl()));
        harness.initializeState(state);
        harness.open();
    }

    @AfterEach
    void close() throws Exception {
        harness.close();
    }

    private static Delta<String, Event> delta(int id) {
        return Delta.of(new Keyed<>("k", new Event(Math.abs(id), "k", 0)), "", id > 0);
    }

    /** What comes of adding the row with the id, or of deleting the one with the negated id. */
    private List<String> left(int id) throws Exception {
        harness.processElement1(delta(id), 0);
        return drain();
    }

    private List<String> right(int id) throws Exception {
        harness.processElement2(new InputChange<>(InputChange.RIGHT, delta(id)), 0);
        return drain();
    }

    private List<String> drain() {
        List<String> changes = harness.extractOutputValues().stream()
                .map(change -> change.kind().shortString() + " " + change.row())
                .toList();
        harness.getOutput().clear();
        return changes;
    }

    @Test
    void aPaddedRowGoesWithItsFirstMatchAndReturnsAfterItsLast() throws Exception {
        open(COUNTED, COUNTED, null);
        assertThat(left(1)).containsExactly("+I 1/");
        assertThat(right(7)).containsExactly("-D 1/", "+I 1/7");
        assertThat(right(7)).containsExactly("+I 1/7");
        OperatorSubtaskState state = harness.snapshot(1, 0);
        harness.close();
        open(COUNTED, COUNTED, state);
        assertThat(right(-8)).isEmpty();
        assertThat(right(-7)).containsExactly("-D 1/7");
        assertThat(right(-7)).containsExactly("-D 1/7", "+I 1/");
        assertThat(left(-1)).containsExactly("-D 1/");
        state = harness.snapshot(2, 0);
        harness.close();
        open(COUNTED, COUNTED, state);
        assertThat(harness.numKeyedStateEntries()).isZero();
    }

    @Test
    void theLogNamesTheKeyOfARowWithVeryManyCandidates() throws Exception {
        open(COUNTED, COUNTED, null);
        for (int id = 1; id <= 10_000; id++) {
            right(id);
        }
        PrintStream standardError = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        try {
            left(1);
        } finally {
            System.setErr(standardError);
        }
        assertThat(log.toString(UTF_8)).contains("test: one row of the key 'k' was compared with 10000 rows.");
    }

    @Test
    void anUpdateDoesNotPassThroughThePaddedRow() throws Exception {
        open(ONE, ONE, null);
        assertThat(right(7)).isEmpty();
        assertThat(left(1)).containsExactly("+I 1/7");
        assertThat(right(8)).containsExactly("-U 1/7", "+U 1/8");
        assertThat(right(8)).isEmpty();
    }

    @Test
    void foldedChangesWaitForAMomentACheckpointOrTheEnd() throws Exception {
        options = options.withFoldedChanges();
        open(COUNTED, ONE, null);
        assertThat(left(1)).containsExactly("+I 1/");
        assertThat(right(7)).isEmpty();
        assertThat(right(8)).isEmpty();
        harness.advanceTime(200);
        assertThat(drain()).containsExactly("-D 1/", "+I 1/8");

        right(-8);
        right(9);
        harness.prepareSnapshotPreBarrier(1);
        assertThat(drain()).containsExactly("-U 1/8", "+U 1/9");

        right(10);
        assertThat(right(-10)).as("a deleted row is joined first").containsExactly("-U 1/9", "+U 1/10");
        harness.getOperator().finish();
        assertThat(drain()).containsExactly("-D 1/10", "+I 1/");
    }

    @Test
    void aRowExpiresItsTtlAfterItWasWrittenHoweverOftenItMatches() throws Exception {
        open(new RetentionPolicy(RetentionPolicy.Layout.COUNTED, Duration.ofSeconds(10)), COUNTED, null);
        left(1);
        harness.advanceTime(9_999);
        assertThat(right(7)).containsExactly("-D 1/", "+I 1/7");
        assertThat(right(6)).containsExactly("+I 1/6");
        assertThat(right(-6)).containsExactly("-D 1/6");
        harness.advanceTime(1);
        assertThat(right(8)).isEmpty();
        assertThat(left(-1)).isEmpty();
        assertThat(left(2)).containsExactlyInAnyOrder("+I 2/7", "+I 2/8");
    }

    private Object expired() {
        return operator.getRuntimeContext()
                .getLongCounter(RowCounter.Kind.EXPIRED.accumulator("a"))
                .getLocalValue();
    }

    @Test
    void rowsAreCountedWhenTheyExpireThoughNothingAsksForThem() throws Exception {
        RetentionPolicy keep = new RetentionPolicy(RetentionPolicy.Layout.COUNTED, Duration.ofSeconds(64));
        open(keep, COUNTED, null);
        harness.setProcessingTime(1_000);
        left(1);
        left(2);
        left(2);
        left(3);
        left(-3);
        harness.setProcessingTime(30_000);
        left(1);
        OperatorSubtaskState state = harness.snapshot(1, 0);
        harness.close();
        open(keep, COUNTED, state);

        harness.setProcessingTime(64_999);
        harness.snapshot(2, 0);
        assertThat(expired()).isEqualTo(0L);
        harness.setProcessingTime(66_000);
        harness.snapshot(3, 0);
        assertThat(expired()).as("both copies of row 2").isEqualTo(2L);
        harness.setProcessingTime(95_000);
        left(4);
        assertThat(expired()).as("and both of row 1, which was written again").isEqualTo(4L);
    }

    private void restart(RetentionPolicy left, RetentionPolicy right) throws Exception {
        OperatorSubtaskState state = harness.snapshot(1, 0);
        harness.close();
        open(left, right, state);
    }

    @Test
    void leftRowsWaitUntilTheRightInputIsLoadedAcrossARestart() throws Exception {
        options = options.withLoadSignals();
        open(COUNTED, COUNTED, null);
        assertThat(left(1)).isEmpty();
        harness.processWatermark1(LoadSignal.LOADED);
        restart(COUNTED, COUNTED);
        assertThat(right(7)).isEmpty();
        assertThat(harness.getOutput()).isEmpty();
        harness.processWatermark2(LoadSignal.LOADED);
        harness.advanceTime(100);
        assertThat(harness.getOutput()).last().isEqualTo(LoadSignal.LOADED);
        assertThat(drain()).containsExactly("+I 1/7");
        restart(COUNTED, COUNTED);
        assertThat(left(2)).as("a restored job does not wait again").containsExactly("+I 2/7");
    }

    @Test
    void aHugeFanOutIsWorkedOffInSlicesBetweenWhichACheckpointComes() throws Exception {
        options = options.withLoadSignals();
        open(COUNTED, ONE, null);
        harness.processBothWatermarks(LoadSignal.LOADED);
        right(7);
        int rows = 3 * Backlog.SLICE + 1;
        List<String> expected = new ArrayList<>();
        for (int id = 1; id <= rows; id++) {
            left(id);
            expected.addAll(List.of("-U " + id + "/7", "+U " + id + "/8"));
        }
        assertThat(right(8)).isEmpty();
        assertThat(left(-1)).as("a later change waits behind it").isEmpty();
        expected.add("-D 1/8");
        harness.prepareSnapshotPreBarrier(1);
        assertThat(harness.getOutput()).last().isEqualTo(LoadSignal.beforeBarrier(1, false));
        List<String> changes = new ArrayList<>(drain());
        assertThat(changes.size()).isEqualTo(2 * Backlog.SLICE);
        restart(COUNTED, ONE);
        for (int pause = 0; pause < 20; pause++) {
            harness.advanceTime(10);
        }
        harness.prepareSnapshotPreBarrier(2);
        assertThat(harness.getOutput()).last().isEqualTo(LoadSignal.beforeBarrier(2, true));
        changes.addAll(drain());
        assertThat(changes).endsWith("-D 1/8");
        assertThat(changes.stream().sorted().toList())
                .isEqualTo(expected.stream().sorted().toList());
    }
}
