package dev.joingen.support.state.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.base.IntSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.streaming.api.operators.StreamMap;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("try")
class TableTest {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void itIsAMapWhoseEntriesExpire(boolean hasNames) throws Exception {
        try (var harness = new KeyedOneInputStreamOperatorTestHarness<String, String, String>(
                new StreamMap<>(row -> row), row -> row, Types.STRING)) {
            harness.open();
            try (BlockPool blocks = BlockPool.of(harness.getOperator(), 4_096)) {
                Table<String, String, Integer> table = new Table<>(
                        harness.getOperator(),
                        "values",
                        StringSerializer.INSTANCE,
                        IntSerializer.INSTANCE,
                        hasNames,
                        blocks);
                Map<List<String>, Integer> written = new HashMap<>();
                Random random = new Random(4);
                for (int now = 0; now < 20_000; now++) {
                    // The same objects come again, so that a stale address would be used.
                    String key = List.of("a", "b", "c", "d", "e").get(random.nextInt(5));
                    String name = hasNames && random.nextBoolean() ? "other" : "";
                    int through = now - 12;
                    table.expireThrough(through);
                    written.values().removeIf(time -> time <= through);
                    List<String> id = List.of(key, name);

                    TableEntry<String, String, Integer> entry = table.get(key, 0, name);
                    assertThat(entry == null ? null : entry.value()).isEqualTo(written.get(id));
                    switch (random.nextInt(4)) {
                        case 0 -> assertThat(table.remove(key, 0, name)).isEqualTo(written.remove(id) != null);
                        case 1 ->
                            assertThat(table.all(key, 0)).hasSize((int) written.keySet().stream()
                                    .filter(one -> one.get(0).equals(key))
                                    .count());
                        default ->
                            assertThat(table.put(key, 0, name, now, now)).isEqualTo(written.put(id, now) == null);
                    }
                    if (now % 1_000 == 0) {
                        table.snapshot();
                    }
                }
            }
        }
    }
}
