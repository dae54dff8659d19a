package dev.joingen.support.operator.unbounded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.support.operator.changelog.RetentionPolicy;
import dev.joingen.support.operator.changelog.StoredRow;
import java.time.Duration;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.state.rocksdb.EmbeddedRocksDBStateBackend;
import org.apache.flink.streaming.api.operators.StreamMap;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Which keys a restored store asks the state backend for. */
@SuppressWarnings("try")
class RowStoreTest {
    private static final long BUFFER_BYTES = 64 << 10;
    private static final int KEYS = 1_000;
    private static final StoredRow<String> ROW = new StoredRow<>("", 1, 0, 0);

    static Stream<Arguments> stores() {
        return Stream.of(RetentionPolicy.Layout.values())
                .flatMap(layout ->
                        Stream.of(RetentionPolicy.forever(layout), new RetentionPolicy(layout, Duration.ofDays(1))))
                .flatMap(retention -> Stream.of(Arguments.of(retention, false), Arguments.of(retention, true)));
    }

    @ParameterizedTest
    @MethodSource("stores")
    void itAsksForEveryKeyThatItHadAndForFewNewOnes(RetentionPolicy retention, boolean rocksDb) throws Exception {
        try (var harness = open(saved(KEYS, retention, rocksDb), rocksDb)) {
            RowStore<String, String> store = store(harness, retention, true);
            for (int i = 0; i < KEYS; i++) {
                assertThat(store.get(store.of("key " + i), "")).isEqualTo(ROW);
            }
            assertThat(newKeysAskedFor(store)).isLessThan(KEYS / 20);
        }
    }

    @ParameterizedTest
    @MethodSource("stores")
    void withMoreKeysThanItCanRememberItAsksForAll(RetentionPolicy retention, boolean rocksDb) throws Exception {
        try (var harness = open(saved(13 * KEYS, retention, rocksDb), rocksDb)) {
            assertThat(newKeysAskedFor(store(harness, retention, true))).isEqualTo(KEYS);
        }
    }

    private static long newKeysAskedFor(RowStore<String, String> store) {
        return IntStream.range(0, KEYS).filter(i -> store.of("new " + i).saved).count();
    }

    /** Most of the keys have left the buffer, and the last are in its snapshot. */
    private static OperatorSubtaskState saved(int keys, RetentionPolicy retention, boolean rocksDb) throws Exception {
        try (var harness = open(null, rocksDb)) {
            RowStore<String, String> store = store(harness, retention, false);
            for (int i = 0; i < keys; i++) {
                store.put(store.of("key " + i), "", ROW);
                store.trim();
            }
            store.snapshot();
            return harness.snapshot(1, 0);
        }
    }

    private static RowStore<String, String> store(
            KeyedOneInputStreamOperatorTestHarness<String, String, String> harness,
            RetentionPolicy retention,
            boolean restored)
            throws Exception {
        return new RowStore<>(
                harness.getOperator(),
                "left",
                retention,
                StringSerializer.INSTANCE,
                String::length,
                BUFFER_BYTES,
                restored);
    }

    private static KeyedOneInputStreamOperatorTestHarness<String, String, String> open(
            OperatorSubtaskState state, boolean rocksDb) throws Exception {
        var harness = new KeyedOneInputStreamOperatorTestHarness<String, String, String>(
                new StreamMap<>(row -> row), row -> row, Types.STRING);
        if (rocksDb) {
            harness.setStateBackend(new EmbeddedRocksDBStateBackend());
        }
        harness.setup(StringSerializer.INSTANCE);
        harness.initializeState(state);
        harness.open();
        return harness;
    }
}
