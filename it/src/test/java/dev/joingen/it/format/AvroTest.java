package dev.joingen.it.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joingen.it.fixture.AllTypes;
import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.Kafka;
import dev.joingen.it.fixture.SchemaRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Avro in files and in messages, against what Avro's own library reads and writes. */
class AvroTest {
    private static final String TOPIC = "kafka: '${t}%s', servers: '${servers}'";
    private static final String CONFLUENT =
            "format: avro-confluent, registry: {url: '${registry}', user: tester, password: '${password}'}";
    private static final String STATE = "{\"type\":\"enum\",\"name\":\"State\",\"symbols\":[\"NEW\",\"PAID\"]}";
    private static final String ORDER = """
            {"type": "record", "name": "Order", "fields": [
              {"name": "unused", "type": {"type": "array", "items": "null"}, "default": []},
              {"name": "id", "type": "long"},
              {"name": "state", "type": %s},
              {"name": "total", "type": ["null", {"type": "fixed", "name": "Money", "size": 5, "logicalType": "decimal", "precision": 10, "scale": 3}]},
              {"name": "t", "type": {"type": "long", "logicalType": "timestamp-micros"}}]}
            """;
    private static final Schema SCHEMA = new Schema.Parser().parse(ORDER.formatted(STATE));
    private static final String FIELDS = "id: int, state: string, total: decimal(8,2), t: timestamp";
    private static final String ROW =
            "{\"id\":7,\"state\":\"PAID\",\"total\":-0.05,\"t\":\"1970-01-01T00:00:01.234Z\"}";

    private static Kafka kafka;
    private static SchemaRegistry registry;

    @TempDir
    Path dir;

    private Kafka.Topics topics;

    @BeforeAll
    static void start(@TempDir Path home) throws IOException {
        String from = "{" + TOPIC.formatted("l") + ", stop: latest, %s}";
        String to = "{" + TOPIC.formatted("l") + ", %s}";
        String own = "format: avro, schema: '${dir}/order.avsc'";
        String rejects = "rejects: {file: '${dir}/rejects'}";
        Build.compile(Map.of(
                "AvroToFile", AllTypes.spec(AllTypes.FROM_JSON, "{file: '${dir}/all.avro'}"),
                "AvroFromFile", AllTypes.spec("{file: '${dir}/all.avro'}", AllTypes.TO_JSON),
                "AvroToBare", AllTypes.spec(AllTypes.FROM_JSON, to.formatted("format: avro")),
                "AvroFromBare", AllTypes.spec(from.formatted("format: avro"), AllTypes.TO_JSON),
                "AvroToConfluent",
                        AllTypes.spec(
                                AllTypes.FROM_JSON,
                                to.formatted(CONFLUENT + ", key: {format: avro-confluent, fields: [id]}")),
                "AvroFromConfluent", AllTypes.spec(from.formatted(CONFLUENT), AllTypes.TO_JSON),
                "AvroToOwn", AllTypes.spec(FIELDS, AllTypes.FROM_JSON, to.formatted(own)),
                "AvroFromOwn", AllTypes.spec(FIELDS, from.formatted(own), AllTypes.TO_JSON) + rejects,
                "AvroFromRegistry", AllTypes.spec(FIELDS, from.formatted(CONFLUENT), AllTypes.TO_JSON) + rejects));
        kafka = new Kafka(home);
        registry = new SchemaRegistry();
    }

    @AfterAll
    static void stop() {
        kafka.close();
        registry.close();
    }

    @BeforeEach
    void prepare() throws Exception {
        topics = kafka.topics(1);
        AllTypes.write(dir, AllTypes.ROWS);
        Files.writeString(dir.resolve("order.avsc"), SCHEMA.toString());
    }

    private void run(String name, String... more) throws Exception {
        Stream<String> login =
                Stream.of("--param", "registry=" + registry.url(), "--param", "password=" + SchemaRegistry.PASSWORD);
        Jobs.run(name, dir, topics.flags(Stream.concat(login, Stream.of(more)).toArray(String[]::new)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"File", "Bare", "Confluent"})
    void everyTypeComesBackAsItWent(String form) throws Exception {
        run("AvroTo" + form);
        run("AvroFrom" + form);
        assertThat(Jobs.lines(dir.resolve("rows"))).containsExactlyElementsOf(AllTypes.ROWS);
    }

    @Test
    void avroItselfReadsAFile() throws Exception {
        run("AvroToFile");
        try (DataFileReader<GenericRecord> file =
                new DataFileReader<>(Jobs.parts(dir.resolve("all.avro")).get(0).toFile(), new GenericDatumReader<>())) {
            GenericRecord first = file.next();
            assertThat(first.get("t"))
                    .isEqualTo(Instant.parse("2026-03-01T10:00:00.123Z").toEpochMilli());
            assertThat(first.get("day")).isEqualTo(-1);
            assertThat(first.get("dec"))
                    .isEqualTo(ByteBuffer.wrap(
                            BigInteger.valueOf(-123_456_789_120L).toByteArray()));
        }
    }

    @Test
    void aFileThatIsCutShortEndsTheJob() throws Exception {
        run("AvroToFile");
        Path part = Jobs.parts(dir.resolve("all.avro")).get(0);
        Files.write(part, Arrays.copyOf(Files.readAllBytes(part), (int) Files.size(part) - 20));
        assertThatThrownBy(() -> run("AvroFromFile")).hasMessageContaining(".avro:1: the Avro file is damaged");
    }

    @Test
    void aSinkRegistersItsKeyAndItsValue() throws Exception {
        run("AvroToConfluent");
        Schema key = new Schema.Parser().parse(registry.subjects().get(topics.name("l") + "-key"));
        assertThat(key.getFields()).extracting(Schema.Field::name).containsExactly("id");
        assertThat(registry.subjects()).containsKey(topics.name("l") + "-value");
        assertThat(topics.records("l").get(1).key()).hasSize(6).startsWith(0).endsWith(4);
    }

    private static byte[] order() throws IOException {
        GenericRecord order = new GenericRecordBuilder(SCHEMA)
                .set("id", 7L)
                .set(
                        "state",
                        new GenericData.EnumSymbol(SCHEMA.getField("state").schema(), "PAID"))
                .set(
                        "total",
                        new GenericData.Fixed(
                                SCHEMA.getField("total").schema().getTypes().get(1), new byte[] {-1, -1, -1, -1, -50}))
                .set("t", 1_234_000L)
                .build();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new GenericDatumWriter<>(SCHEMA).write(order, EncoderFactory.get().directBinaryEncoder(bytes, null));
        return bytes.toByteArray();
    }

    @Test
    void aSinkWritesTheUsersSchema() throws Exception {
        AllTypes.write(dir, List.of(ROW));
        run("AvroToOwn");
        assertThat(topics.records("l").get(0).value()).isEqualTo(order());
    }

    @Test
    void aRowThatTheSchemaCannotHoldEndsTheJob() throws Exception {
        AllTypes.write(dir, List.of(ROW.replace("PAID", "LOST")));
        assertThatThrownBy(() -> run("AvroToOwn"))
                .hasMessageContainingAll("state: 'LOST' is not a value of the Avro type", "id=7");
    }

    /** Among them are lengths of gigabytes. */
    @Test
    void anyBytesAreARowOrAReject() throws Exception {
        Random random = new Random(5);
        topics.putBytes("l", 0, null, null, order());
        topics.putBytes("l", 0, null, null, new byte[] {-2, -1, -1, -1, 7, 0});
        for (int i = 0; i < 2_000; i++) {
            byte[] bytes = Arrays.copyOf(order(), random.nextInt(20));
            for (int changes = 0; changes < 3 && bytes.length > 0; changes++) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            }
            topics.putBytes("l", 0, null, null, bytes);
        }
        topics.flush();
        run("AvroFromOwn");
        List<String> rows = Jobs.lines(dir.resolve("rows"));
        assertThat(rows).startsWith(ROW);
        assertThat(Jobs.lines(dir.resolve("rejects")))
                .hasSize(2_002 - rows.size())
                .hasSizeGreaterThan(1_000);
    }

    private void sendOrder(int id) throws IOException {
        topics.putBytes(
                "l",
                0,
                null,
                null,
                ByteBuffer.allocate(5 + order().length)
                        .put((byte) 0)
                        .putInt(id)
                        .put(order())
                        .array());
        topics.flush();
    }

    @Test
    void anUnknownSchemaRejectsARowAndABusyRegistryDoesNot() throws Exception {
        registry.register("State", STATE);
        sendOrder(registry.register("orders", ORDER.formatted("\"State\""), "State"));
        sendOrder(9);
        topics.send("l", ROW);
        registry.fail(1);
        run("AvroFromRegistry", "--conf", "execution.checkpointing.interval=1s");
        assertThat(Jobs.lines(dir.resolve("rows"))).containsExactly(ROW);
        assertThat(Jobs.rows(dir.resolve("rejects")))
                .extracting(reject -> reject.get("error").asText())
                .containsExactly(
                        "the registry has no schema with the id 9",
                        "not avro-confluent: it does not begin with a zero byte and a schema's id");
    }

    @Test
    void aRefusedLoginEndsTheJob() throws Exception {
        sendOrder(9);
        assertThatThrownBy(() -> run(
                        "AvroFromRegistry",
                        "--param",
                        "password=hunter2",
                        "--conf",
                        "execution.checkpointing.interval=1s"))
                .hasMessageContaining("the schema registry answers 401")
                .hasMessageNotContaining("hunter2");
    }
}
