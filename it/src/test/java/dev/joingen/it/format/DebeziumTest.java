package dev.joingen.it.format;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.Kafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Events that Debezium 3.5 wrote for a table in PostgreSQL 15, with each of its settings: a snapshot of two rows, an insert,
 * an update, a change of the primary key, and a deletion.
 */
class DebeziumTest {
    private static final String SPEC = """
            inputs:
              prices:
                fields:
                  id: int not null
                  price: decimal(10,2) not null
                  rate: decimal(30,3)
                  day: date
                  at_millis: {type: timestamp%s}
                  at_micros: {type: timestamp%s}
                  at_zoned: timestamp
                  steps: array<decimal(5,1)>
                  changed: {type: timestamp, metadata: timestamp}
                primary_key: [id]
                source: {kafka: '${t}l', servers: '${servers}', stop: latest, format: debezium-json%s}
              none: {fields: {id: int}, source: {kafka: '${t}r', servers: '${servers}', stop: latest}}
            join: {type: anti, left: prices, right: none, keys: [id], unbounded: {ttl: forever}}
            output: {primary_key: [id], sink: {kafka: '${t}rows', servers: '${servers}'}}
            rejects: {kafka: '${t}rejects', servers: '${servers}'}
            """;

    private static final String VERSIONS = """
            inputs:
              prices:
                fields: {id: int, price: int, t: {type: timestamp, metadata: timestamp}}
                time: {field: t, delay: 1d}
                primary_key: [id]
                source: {kafka: '${t}l', servers: '${servers}', stop: latest, format: debezium-json}
              sales:
                fields: {id: int, t: {type: timestamp, format: epoch-millis}}
                time: {field: t, delay: 1d}
                source: {kafka: '${t}r', servers: '${servers}', stop: latest}
            join: {type: left, left: sales, right: prices, keys: [id], temporal: {}}
            output: {select: [price], sink: {kafka: '${t}rows', servers: '${servers}'}}
            """;

    private static Kafka kafka;

    @TempDir
    Path dir;

    @BeforeAll
    static void start(@TempDir Path home) throws IOException {
        String millis = ", format: epoch-millis";
        String micros = ", format: epoch-micros";
        Build.compile(Map.of(
                "DebeziumPlain",
                SPEC.formatted("", "", ""),
                "DebeziumOrigin",
                SPEC.formatted("", "", "")
                        .replace(
                                "changed: {type: timestamp, metadata: timestamp}",
                                "origin: {type: string, from: source.table}"),
                "DebeziumVersions",
                VERSIONS,
                "DebeziumSkipping",
                SPEC.formatted("", "", ", tombstones: skip"),
                "DebeziumUnits",
                SPEC.formatted(millis, micros, ""),
                "DebeziumBinary",
                SPEC.formatted(millis, micros, ", decimals: binary"),
                "DebeziumText",
                SPEC.formatted(millis, micros, ", decimals: text")));
        kafka = new Kafka(home);
    }

    @AfterAll
    static void stop() {
        kafka.close();
    }

    private static List<String> events(String name) throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/debezium", name + ".jsonl"));
    }

    private Kafka.Topics run(String name, List<String> events) throws Exception {
        Kafka.Topics topics = kafka.topics(1);
        topics.send(
                "l",
                events.stream()
                        .map(event -> event.equals("null") ? null : event)
                        .toArray(String[]::new));
        Jobs.run(name, dir, topics.flags());
        return topics;
    }

    @ParameterizedTest
    @CsvSource({"DebeziumPlain, 0", "DebeziumSkipping, 1"})
    void aTombstoneDeletesItsKeyUnlessItIsSkipped(String name, int rows) throws Exception {
        Kafka.Topics topics = kafka.topics(1);
        topics.put("l", 0, null, "{\"id\":1}", events("with-schema").get(0));
        topics.put("l", 0, null, "{\"id\":1}", null);
        topics.flush();

        Jobs.run(name, dir, topics.flags());

        assertThat(topics.values("rejects")).isEmpty();
        assertThat(topics.table("rows")).hasSize(rows);
    }

    @ParameterizedTest
    @CsvSource({
        "DebeziumPlain, with-schema",
        "DebeziumPlain, connect-times",
        "DebeziumUnits, with-schema",
        "DebeziumUnits, without-schema",
        "DebeziumUnits, text-decimals"
    })
    void eachEncodingGivesTheTable(String name, String file) throws Exception {
        List<String> events = events(file);
        Kafka.Topics topics = run(name, events);
        assertThat(topics.values("rejects")).isEmpty();
        assertThat(topics.table("rows").values())
                .containsExactlyInAnyOrder(
                        "{\"id\":1,\"price\":19.99,\"rate\":0.125,\"day\":\"2026-03-01\",\"at_millis\":\"2026-03-01T10:00:00.123Z\",\"at_micros\":\"2026-03-01T10:00:00.123Z\","
                                + "\"at_zoned\":\"2026-03-01T10:00:00.500Z\",\"steps\":[1.5,-2.5],\"changed\":\""
                                + changed(events.get(0)) + "\"}",
                        "{\"id\":4,\"price\":-1234567.80,\"rate\":12345678901234567890.500,\"day\":\"2026-03-02\",\"at_millis\":null,\"at_micros\":null,"
                                + "\"at_zoned\":null,\"steps\":[],\"changed\":\"" + changed(events.get(6)) + "\"}");
    }

    private static Instant changed(String event) throws IOException {
        JsonNode whole = Jobs.JSON.readTree(event);
        return Instant.ofEpochMilli((whole.has("payload") ? whole.get("payload") : whole)
                .at("/source/ts_ms")
                .asLong());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            DebeziumPlain  | "price":1,"at_micros":1772359200123456  | rejects | its unit is never guessed
            DebeziumUnits  | "price":"1234"                          | rejects | could be digits, or Base64 for -26588.24
            DebeziumBinary | "price":"1234"                          | rows    | "price":-26588.24
            DebeziumText   | "price":"1234"                          | rows    | "price":1234.00
            DebeziumUnits  | "price":"__debezium_unavailable_value"  | rejects | REPLICA IDENTITY FULL
            """)
    void whatCouldBeReadInTwoWaysIsNotGuessed(String name, String fields, String topic, String words) throws Exception {
        assertThat(run(name, List.of("{\"op\":\"c\",\"after\":{\"id\":1," + fields + "}}"))
                        .values(topic))
                .singleElement()
                .asString()
                .contains(words);
    }

    @Test
    void theMessagesKeyNamesTheRowThatATombstoneOrABareDeletionRemoves() throws Exception {
        Kafka.Topics topics = kafka.topics(1);
        for (int id = 1; id <= 4; id++) {
            topics.put(
                    "l",
                    0,
                    null,
                    null,
                    "{\"op\":\"c\",\"source\":{\"table\":\"prices\"},\"after\":{\"id\":%d,\"price\":1}}".formatted(id));
        }
        topics.put("l", 0, null, "{\"id\":1}", null);
        topics.put("l", 0, null, "{\"id\":2}", "{\"op\":\"d\",\"before\":null}");
        topics.put("l", 0, null, "{\"schema\":{},\"payload\":{\"id\":3}}", null);
        topics.flush();
        Jobs.run("DebeziumOrigin", dir, topics.flags());
        assertThat(topics.values("rejects")).isEmpty();
        assertThat(topics.table("rows").values())
                .singleElement()
                .asString()
                .startsWith("{\"id\":4,")
                .endsWith("\"origin\":\"prices\"}");
    }

    /** Kafka's time of the tombstone is after the database's of the new row. */
    @Test
    void theTombstoneAfterADeletionDoesNotDeleteAgain() throws Exception {
        Kafka.Topics topics = kafka.topics(1);
        String event = "{\"op\":\"%s\",\"source\":{\"ts_ms\":%d},\"after\":%s}";
        topics.put("l", 0, 5_000L, "{\"id\":1}", event.formatted("c", 1_000, "{\"id\":1,\"price\":7}"));
        topics.put("l", 0, 5_000L, "{\"id\":1}", event.formatted("d", 2_000, null));
        topics.put("l", 0, 5_000L, "{\"id\":1}", null);
        topics.put("l", 0, 5_000L, "{\"id\":1}", event.formatted("c", 3_000, "{\"id\":1,\"price\":8}"));
        topics.send("r", "{\"id\":1,\"t\":1500}", "{\"id\":1,\"t\":2500}", "{\"id\":1,\"t\":6000}");
        Jobs.run("DebeziumVersions", dir, topics.flags());
        assertThat(topics.values("rows"))
                .containsExactlyInAnyOrder("{\"price\":7}", "{\"price\":null}", "{\"price\":8}");
    }
}
