package dev.joingen.support.format.cdc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.MessageFormat;
import dev.joingen.support.format.OddInput;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.input.Input;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An event that is read straight from its bytes gives the changes that its plain values give. */
class UsualEventsTest {
    private static final int ROUNDS = 10_000;
    private static final String FIELDS = """
            [{"field":"id","type":"int64"},{"field":"n","name":"%s"},\
            {"field":"price","name":"org.apache.kafka.connect.data.Decimal","parameters":{"scale":"2"}},\
            {"field":"name","type":"string","doc":"é"}]""";

    private final OddInput input = new OddInput(1);
    private final RowShape<List<Object>> shape = OddInput.shape();

    private record Rows() implements Input<List<Object>> {
        @Override
        public String name() {
            return "rows";
        }

        @Override
        public TypeInformation<List<Object>> type() {
            throw new UnsupportedOperationException();
        }

        @Override
        public TypeSerializer<List<Object>> serializer() {
            throw new UnsupportedOperationException();
        }

        @Override
        public List<Object> primaryKey(List<Object> row) {
            return List.of((Long) row.get(0) % 2);
        }
    }

    private String row() {
        return input.oneIn(4)
                ? "null"
                : input.object(shape.names().stream()
                        .filter(name -> name.equals("id") || input.oneIn(2))
                        .toList());
    }

    private String event(boolean withSchema) {
        String body = "{\"before\":%s,\"after\":%s,\"source\":%s,\"op\":\"%s\",\"ts_ms\":2}"
                .formatted(
                        row(),
                        row(),
                        input.oneIn(10)
                                ? input.any(List.of(
                                        "null", "{}", "{\"ts_ms\":\"5\"}", "{\"ts_ms\":1.5}", "\"{\\\"ts_ms\\\":5}\""))
                                : "{\"db\":\"shop\",\"ts_ms\":1000}",
                        input.any(List.of("c", "r", "u", "u", "d", "d", "m", "t")));
        String fields = FIELDS.formatted(input.oneIn(20) ? "io.debezium.time.Date" : "io.debezium.time.Year");
        return !withSchema || input.oneIn(20)
                ? body
                : "{\"schema\":{\"fields\":[{\"field\":\"before\",\"fields\":%s},{\"field\":\"after\",\"fields\":%s}]},\"payload\":%s%s}"
                        .formatted(fields, fields, body, input.oneIn(20) ? ",\"op\":{}" : "");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void bothWaysAgree(boolean withSchema) throws Exception {
        // Each remembers the keys that have moved, so both get every event.
        DebeziumEvents<List<Object>> behindUsual = newEvents();
        DebeziumEvents<List<Object>> plain = newEvents();
        UsualEvents<List<Object>> usual = new UsualEvents<>(behindUsual);
        int taken = 0;
        for (int i = 0; i < ROUNDS; i++) {
            byte[] event = input.damaged(event(withSchema));
            Object found = usual.read(event, Map.of());
            taken += found == null ? 0 : 1;
            assertThat(found != null ? found : outcome(behindUsual, event))
                    .as(new String(event, UTF_8))
                    .isEqualTo(outcome(plain, event));
        }
        assertThat(taken).isGreaterThan(ROUNDS / 5);
    }

    private DebeziumEvents<List<Object>> newEvents() {
        return new DebeziumEvents<>(
                shape, new Rows(), EventFilter.ALL, DebeziumEvents.Decimals.DETECTED, Conventions.STANDARD);
    }

    private static Object outcome(DebeziumEvents<List<Object>> events, byte[] event) throws Exception {
        return OddInput.outcome(() -> events.read(Json.parse(MessageFormat.text(event)), DebeziumEvents.Message.NONE));
    }
}
