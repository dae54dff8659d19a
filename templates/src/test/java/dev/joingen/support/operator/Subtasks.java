package dev.joingen.support.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.support.Event;
import dev.joingen.support.join.Late;
import dev.joingen.support.operator.timed.ArrivingRow;
import dev.joingen.support.time.LatenessCheck;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Supplier;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.state.AbstractKeyedStateBackend;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.runtime.state.storage.JobManagerCheckpointStorage;
import org.apache.flink.state.rocksdb.EmbeddedRocksDBStateBackend;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.streaming.util.AbstractStreamOperatorTestHarness;
import org.apache.flink.streaming.util.KeyedTwoInputStreamOperatorTestHarness;

/** A join operator in Flink's test harnesses, one for each subtask, which can be checkpointed and rescaled. */
final class Subtasks implements AutoCloseable {
    private static final int KEY_GROUPS = 8;

    private final Supplier<
                    TwoInputStreamOperator<
                            ArrivingRow<Event, String, Event>, ArrivingRow<Event, String, Event>, String>>
            operators;
    private final boolean rocksDb;
    private final List<Harness> harnesses = new ArrayList<>();
    private final List<String> results = new ArrayList<>();
    private final List<Integer> late = new ArrayList<>();
    private long checkpoint;

    /** Shows a result as {@code left-right@start..end}, by the rows' ids. Pairs whose ids add up to 7n do not match. */
    record Logic(Match match) implements JoinLogic<String, Event, Event, String> {
        Logic() {
            this(Match.ALL);
        }

        @Override
        public boolean matches(String key, Event left, Event right) {
            return (left.id() + right.id()) % 7 != 0;
        }

        @Override
        public String result(String key, Event left, Event right, long start, long end) {
            return (left == null ? "" : left.id()) + "-" + (right == null ? "" : right.id())
                    + (start == end ? "" : "@" + start + ".." + end);
        }
    }

    static Step<Event, Event, String, Event, Event, String> step(JoinType type) {
        return step(type, Match.ALL);
    }

    static Step<Event, Event, String, Event, Event, String> step(JoinType type, Match match) {
        return new Step<>(
                "test", type, new Event.Side("a"), new Event.Side("b"), new Logic(match), Types.STRING, Types.STRING);
    }

    Subtasks(
            Supplier<
                            TwoInputStreamOperator<
                                    ArrivingRow<Event, String, Event>, ArrivingRow<Event, String, Event>, String>>
                    operators,
            boolean rocksDb)
            throws Exception {
        this.operators = operators;
        this.rocksDb = rocksDb;
        harnesses.add(new Harness(1, 0));
        harnesses.get(0).open();
    }

    Subtasks left(Event row) throws Exception {
        owner(row).processElement1(new ArrivingRow<>(row.key(), row, row), row.time());
        return this;
    }

    Subtasks right(Event row) throws Exception {
        owner(row).processElement2(new ArrivingRow<>(row.key(), row, row), row.time());
        return this;
    }

    Subtasks leftWatermark(long time) throws Exception {
        for (Harness harness : harnesses) {
            harness.processWatermark1(new Watermark(time));
        }
        return this;
    }

    Subtasks rightWatermark(long time) throws Exception {
        for (Harness harness : harnesses) {
            harness.processWatermark2(new Watermark(time));
        }
        return this;
    }

    Subtasks watermark(long time) throws Exception {
        return leftWatermark(time).rightWatermark(time);
    }

    Subtasks watermarkOfFirstSubtask(long time) throws Exception {
        harnesses.get(0).processBothWatermarks(new Watermark(time));
        return this;
    }

    Subtasks after(Duration wallClock) throws Exception {
        for (Harness harness : harnesses) {
            harness.advanceTime(wallClock.toMillis());
        }
        return this;
    }

    Subtasks leftStatus(WatermarkStatus status) throws Exception {
        for (Harness harness : harnesses) {
            harness.processWatermarkStatus1(status);
        }
        return this;
    }

    Subtasks rightStatus(WatermarkStatus status) throws Exception {
        for (Harness harness : harnesses) {
            harness.processWatermarkStatus2(status);
        }
        return this;
    }

    OperatorSubtaskState checkpoint() throws Exception {
        List<OperatorSubtaskState> parts = new ArrayList<>();
        checkpoint++;
        for (Harness harness : harnesses) {
            harness.prepareSnapshotPreBarrier(checkpoint);
            parts.add(harness.snapshot(checkpoint, 0));
        }
        return AbstractStreamOperatorTestHarness.repackageState(parts.toArray(OperatorSubtaskState[]::new));
    }

    Subtasks restart(int parallelism) throws Exception {
        OperatorSubtaskState state = checkpoint();
        int before = harnesses.size();
        close();
        for (int index = 0; index < parallelism; index++) {
            Harness harness = new Harness(parallelism, index);
            harness.initializeState(AbstractStreamOperatorTestHarness.repartitionOperatorState(
                    state, KEY_GROUPS, before, parallelism, index));
            harness.open();
            harnesses.add(harness);
        }
        return this;
    }

    /** All results so far. None may be behind a watermark that its subtask emitted before it. */
    List<String> results() {
        harnesses.forEach(Harness::collect);
        return results;
    }

    List<Integer> late() {
        harnesses.forEach(Harness::collect);
        return late;
    }

    long outputWatermark() {
        harnesses.forEach(Harness::collect);
        return harnesses.get(0).emitted;
    }

    /** Entries of keyed state and timers, after a checkpoint has moved all that is buffered there. */
    int stateSize() throws Exception {
        checkpoint();
        return backendSize();
    }

    int backendSize() {
        return harnesses.stream()
                .mapToInt(harness -> harness.numEventTimeTimers()
                        + ((AbstractKeyedStateBackend<?>) harness.getOperator().getKeyedStateBackend())
                                .numKeyValueStateEntries())
                .sum();
    }

    private Harness owner(Event row) {
        Object key = row.key() == null ? row.time() : row.key();
        return harnesses.get(KeyGroupRangeAssignment.assignKeyToParallelOperator(key, KEY_GROUPS, harnesses.size()));
    }

    @Override
    public void close() {
        for (Harness harness : harnesses) {
            harness.collect();
            try {
                harness.close();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }
        harnesses.clear();
    }

    @SuppressWarnings("try")
    private final class Harness
            extends KeyedTwoInputStreamOperatorTestHarness<
                    String, ArrivingRow<Event, String, Event>, ArrivingRow<Event, String, Event>, String> {
        private long emitted = Long.MIN_VALUE;

        Harness(int parallelism, int index) throws Exception {
            super(
                    operators.get(),
                    new ArrivingRow.Route<>(),
                    new ArrivingRow.Route<>(),
                    Types.STRING,
                    KEY_GROUPS,
                    parallelism,
                    index);
            if (rocksDb) {
                setStateBackend(new EmbeddedRocksDBStateBackend());
            }
            setCheckpointStorage(new JobManagerCheckpointStorage(64 << 20));
            setup(StringSerializer.INSTANCE);
        }

        void collect() {
            for (Object element = getOutput().poll();
                    element != null;
                    element = getOutput().poll()) {
                if (element instanceof Watermark mark) {
                    emitted = mark.getTimestamp();
                } else if (element instanceof StreamRecord<?> record) {
                    assertThat(record.getTimestamp())
                            .as("the time of %s", record)
                            .isGreaterThan(emitted);
                    results.add((String) record.getValue());
                }
            }
            for (String input : List.of("a", "b")) {
                Queue<StreamRecord<Late<Event>>> reports = getSideOutput(LatenessCheck.tag(new Event.Side(input)));
                while (reports != null && !reports.isEmpty()) {
                    late.add(reports.remove().getValue().row().id());
                }
            }
        }
    }
}
