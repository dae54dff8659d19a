package dev.joingen.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.Specs;
import dev.joingen.diagnostic.Diagnostic;
import dev.joingen.generate.Generator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TrapsTest {
    private static final String ENDLESS = Specs.with("orders.csv", "orders, watch: 10s");

    private static List<Diagnostic> warnings(String spec) {
        Generator.Generated generated = Specs.generate(spec);
        assertThat(generated.errors()).as(Specs.messages(generated)).isZero();
        return generated.diagnostics();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            left  | order_id > 1                                  | true
            left  | paid_at IS NOT NULL                           | true
            left  | id > 1 AND NOT (order_id + 1 = 2)             | true
            left  | order_id IN (1, 2) OR payments.code LIKE 'a%' | true
            left  | (order_id > 1) IS FALSE                       | true
            left  | order_id > 1 OR id > 1                        | false
            left  | order_id IS NULL                              | false
            left  | order_id IS DISTINCT FROM 1                   | false
            left  | COALESCE(order_id, 0) < 5                     | false
            left  | (order_id > 1) IS NOT TRUE                    | false
            left  | rate > 1                                      | false
            right | rate > 1                                      | true
            full  | rate > 1                                      | true
            inner | order_id > 1                                  | false
            """)
    void aWhereThatUndoesAnOuterJoinIsWarnedOf(String type, String where, boolean warns) {
        String spec = Specs.with("type: left", "type: " + type) + "  where: " + where;
        assertThat(warnings(spec))
                .hasSize(warns ? 1 : 0)
                .allMatch(warning -> warning.span().line() == 18);
    }

    static Stream<Arguments> traps() {
        String interval = "interval: {from: 0s, to: 15m}";
        String sliding = "window: {type: sliding, size: %ds, slide: 1s}";
        String keyed = Specs.with(interval, "unbounded: {ttl: 1d}")
                .replace("time: {field: paid_at}", "primary_key: KEY\n    filter: code = 'payments'");
        String idle = ENDLESS.replace("delay: 5s", "delay: 5s, idle: 1m");
        String zoned = Specs.with("orders.csv", "orders.csv, zone: Asia/Shanghai")
                .replace("[id, paid_at]", "[CAST(paid_at AS DATE) AS day]");
        String stock = Specs.with("type: left", "strategy: interval-join");
        String endlessStock = idle.replace("type: left", "strategy: interval-join") + "late: drop\n";
        return Stream.of(
                Arguments.of("outer-where", Specs.SOUND + "  where: order_id > 1\n", Specs.SOUND),
                Arguments.of("no-idle", ENDLESS + "late: drop\n", idle + "late: drop\n"),
                Arguments.of("no-late", idle, idle + "late: drop\n"),
                Arguments.of(
                        "ttl-forever",
                        ENDLESS.replace(interval, "unbounded: {ttl: {orders: 1d, payments: forever}}"),
                        ENDLESS.replace(interval, "unbounded: {ttl: 1d}")),
                Arguments.of(
                        "filtered-key", keyed.replace("KEY", "[order_id]"), keyed.replace("KEY", "[order_id, code]")),
                Arguments.of(
                        "one-subtask", Specs.with("keys: {id: order_id}", "condition: id > order_id"), Specs.SOUND),
                Arguments.of("utc-expression", zoned, zoned + "zone: Asia/Shanghai\n"),
                Arguments.of("interval-join-on-rocksdb", stock + "job: {state: rocksdb}\n", stock),
                Arguments.of("interval-join-on-rocksdb", endlessStock, endlessStock + "job: {state: heap}\n"),
                Arguments.of(
                        "many-windows",
                        Specs.with(interval, sliding.formatted(101)),
                        Specs.with(interval, sliding.formatted(100))));
    }

    @ParameterizedTest
    @MethodSource("traps")
    void eachTrapCanBeFixedOrAllowed(String name, String trapped, String fixed) throws IOException {
        assertThat(warnings(trapped))
                .singleElement()
                .satisfies(warning -> assertThat(warning.hint()).contains("allow: [" + name + "]"));
        assertThat(warnings(trapped + "allow: [" + name + "]")).isEmpty();
        assertThat(warnings(fixed)).isEmpty();
        assertThat(Files.readString(Path.of("../docs/explain.md"))).contains("| `" + name + "` |");
    }
}
