package dev.joingen.support.state.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.base.IntSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.state.AbstractKeyedStateBackend;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.state.rocksdb.EmbeddedRocksDBStateBackend;
import org.apache.flink.streaming.api.operators.StreamMap;
import org.apache.flink.streaming.util.AbstractStreamOperatorTestHarness;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A table against a map, with so little heap that it spills, splits, saves and moves all the time. */
class TableLogTest {
    private static final int KEY_GROUPS = 8;

    /** The first two have one hash code, and the last is longer than a block. */
    private static final List<String> KEYS = List.of("Aa", "BB", "c", "long".repeat(100));

    private record Subtask(
            KeyedOneInputStreamOperatorTestHarness<String, String, String> harness,
            BlockPool blocks,
            TableLog<String, Integer, String> table) {}

    private record Place(String key, long bucket) {}

    private final List<Subtask> subtasks = new ArrayList<>();
    private long budget;
    private boolean rocksDb;
    private long checkpoints;

    static IntStream seeds() {
        return IntStream.range(0, 12 * Integer.getInteger("joingen.seeds", 1));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void itHoldsWhatAMapWouldAcrossRestartsAndThenNothing(int seed) throws Exception {
        Random random = new Random(seed);
        budget = List.of(1, 5_000, 100_000).get(seed % 3);
        rocksDb = seed % 4 == 0;
        int spread = List.of(1, 30).get(seed / 3 % 2);
        Map<Place, Map<Integer, String>> model = new HashMap<>();
        restart(1);
        for (int step = 0; step < 6_000; step++) {
            Place place =
                    new Place(KEYS.get(random.nextInt(KEYS.size())) + random.nextInt(spread), random.nextInt(-1, 2));
            Map<Integer, String> list = model.computeIfAbsent(place, absent -> new HashMap<>());
            int name = random.nextInt(1 + 40 / spread);
            String value = random.nextInt(3) == 0 ? null : "v".repeat(random.nextInt(20)) + step;
            put(place, name, value);
            list.compute(name, (same, old) -> value);
            assertThat(list(place)).isEqualTo(list);
            if (random.nextInt(40) == 0) {
                checkpoint();
            } else if (random.nextInt(600) == 0) {
                restart(1 + random.nextInt(3));
            }
        }
        restart(2);
        for (Map.Entry<Place, Map<Integer, String>> list : model.entrySet()) {
            assertThat(list(list.getKey())).isEqualTo(list.getValue());
            for (int name : list.getValue().keySet()) {
                put(list.getKey(), name, null);
            }
        }
        checkpoint();
        assertThat(subtasks)
                .allMatch(subtask -> ((AbstractKeyedStateBackend<?>)
                                        subtask.harness().getOperator().getKeyedStateBackend())
                                .numKeyValueStateEntries()
                        == 0);
    }

    /** Among so many hashes of 32 bits, some twenty pairs are equal. */
    @Test
    void keysWithOneHashStayApart() throws Exception {
        budget = 1 << 22;
        restart(1);
        int count = 400_000;
        for (int i = 0; i < count; i++) {
            put(new Place("k" + i, 0), i, "");
        }
        for (int i = 0; i < count; i++) {
            assertThat(list(new Place("k" + i, 0))).isEqualTo(Map.of(i, ""));
        }
    }

    @Test
    void updatesAndRestartsDoNotMakeACheckpointGrow() throws Exception {
        budget = 100_000;
        restart(1);
        long first = 0;
        for (int round = 0; round < 30; round++) {
            for (int i = 0; i < 2_000; i += round == 0 ? 1 : 5) {
                put(new Place("k" + i, 0), 0, "value of the round %02d".formatted(round));
            }
            long size = checkpoint().getManagedKeyedState().getStateSize();
            first = round == 0 ? size : first;
            assertThat(size).isLessThan(first * 7 / 4);
            restart(1);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 1 << 20})
    void aListLeadsPastGapsOfEveryLengthAgainAndAgain(long heap) throws Exception {
        budget = heap;
        restart(1);
        Place place = new Place("k", 0);
        Map<Integer, String> squares = new HashMap<>();
        for (int name = 0; name < 200; name++) {
            put(place, name, "");
        }
        IntStream.range(0, 14).forEach(root -> squares.put(root * root, ""));
        TableLog<String, Integer, String> table = owner(place);
        table.seek(place.key(), place.bucket());
        for (int name = 0; name < 200; name++) {
            if (!squares.containsKey(name)) {
                table.remove(table.find(name));
            }
        }
        assertThat(list(place)).isEqualTo(squares);
        assertThat(list(place)).isEqualTo(squares);
    }

    @Test
    void aSweepRemovesOldEntriesThatNobodyAsksFor() throws Exception {
        budget = 5_000;
        restart(1);
        TableLog<String, Integer, String> table = subtasks.get(0).table();
        long next = 0;
        for (int stamp = 1; stamp <= 1_000; stamp++) {
            table.seek("k" + stamp % 10, 0);
            table.add(stamp, stamp, "");
            next = table.sweep(next, stamp - 100, 4, null);
            table.tidy();
        }
        assertThat(list(new Place("k0", 0)).keySet()).contains(910, 1_000).allMatch(stamp -> stamp > 700);
    }

    private TableLog<String, Integer, String> owner(Place place) {
        return subtasks.get(
                        KeyGroupRangeAssignment.assignKeyToParallelOperator(place.key(), KEY_GROUPS, subtasks.size()))
                .table();
    }

    private void put(Place place, int name, String value) throws Exception {
        TableLog<String, Integer, String> table = owner(place);
        table.seek(place.key(), place.bucket());
        long at = table.find(name);
        if (value != null && at == TableLog.NONE) {
            table.add(name, 0, value);
        } else if (value != null) {
            table.replace(at, name, 0, value);
        } else if (at != TableLog.NONE) {
            table.remove(at);
        }
        table.tidy();
    }

    private Map<Integer, String> list(Place place) throws Exception {
        TableLog<String, Integer, String> table = owner(place);
        Map<Integer, String> list = new HashMap<>();
        for (long at = table.seek(place.key(), place.bucket()); at != TableLog.NONE; at = table.next(at)) {
            list.merge(table.read(at).name(), table.read(at).value(), (one, other) -> one + " and also " + other);
        }
        return list;
    }

    private OperatorSubtaskState checkpoint() throws Exception {
        List<OperatorSubtaskState> parts = new ArrayList<>();
        checkpoints++;
        for (Subtask subtask : subtasks) {
            subtask.table().snapshot();
            parts.add(subtask.harness().snapshot(checkpoints, 0));
        }
        return AbstractStreamOperatorTestHarness.repackageState(parts.toArray(OperatorSubtaskState[]::new));
    }

    private void restart(int parallelism) throws Exception {
        int before = subtasks.size();
        OperatorSubtaskState state = before == 0 ? null : checkpoint();
        close();
        for (int index = 0; index < parallelism; index++) {
            var harness = new KeyedOneInputStreamOperatorTestHarness<String, String, String>(
                    new StreamMap<>(row -> row), row -> row, Types.STRING, KEY_GROUPS, parallelism, index);
            if (rocksDb) {
                harness.setStateBackend(new EmbeddedRocksDBStateBackend());
            }
            harness.setup(StringSerializer.INSTANCE);
            if (state != null) {
                harness.initializeState(AbstractStreamOperatorTestHarness.repartitionOperatorState(
                        state, KEY_GROUPS, before, parallelism, index));
            }
            harness.open();
            BlockPool blocks = BlockPool.of(harness.getOperator(), budget);
            subtasks.add(new Subtask(
                    harness,
                    blocks,
                    new TableLog<>(
                            harness.getOperator(),
                            "test",
                            IntSerializer.INSTANCE,
                            StringSerializer.INSTANCE,
                            true,
                            blocks)));
        }
    }

    @AfterEach
    void close() throws Exception {
        for (Subtask subtask : subtasks) {
            subtask.harness().close();
            subtask.blocks().close();
        }
        subtasks.clear();
    }
}
