package dev.joingen.it.format;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Field;
import com.google.protobuf.Option;
import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.Kafka;
import dev.joingen.it.fixture.RandomJoin;
import dev.joingen.it.fixture.SchemaRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Debezium's Avro, Protobuf, and one topic that has several tables. */
class MessageFormatsTest {
    private static final String KEY = "{'type':'record','name':'Key','fields':[{'name':'id','type':'int'}]}";
    private static final String EVENT = """
        {'type':'record','name':'Envelope','fields':[
          {'name':'before','type':['null',{'type':'record','name':'Value','fields':[
            {'name':'id','type':'int'},
            {'name':'price','type':{'type':'bytes','logicalType':'decimal','precision':6,'scale':2,'connect.name':'org.apache.kafka.connect.data.Decimal'}},
            {'name':'rate','type':{'type':'record','name':'VariableScaleDecimal','connect.name':'io.debezium.data.VariableScaleDecimal',
              'fields':[{'name':'scale','type':'int'},{'name':'value','type':'bytes'}]}},
            {'name':'day','type':{'type':'int','connect.name':'io.debezium.time.Date'}},
            {'name':'opens','type':{'type':'long','connect.name':'io.debezium.time.MicroTime'}},
            {'name':'at','type':[{'type':'long','connect.name':'io.debezium.time.MicroTimestamp'},'null']}]}]},
          {'name':'after','type':['null','Value']},
          {'name':'source','type':{'type':'record','name':'Source','fields':[{'name':'ts_ms','type':'long'},{'name':'table','type':'string'}]}},
          {'name':'op','type':'string'}]}""";

    private static Kafka kafka;

    @TempDir
    Path dir;

    private Kafka.Topics topics;

    @BeforeAll
    static void start(@TempDir Path home) throws Exception {
        String topic = "{kafka: '${t}%s', servers: '${servers}', %s}";
        String protobuf = "format: protobuf, message: com.google.protobuf.Field";
        String rejects = "rejects: {file: '${dir}/rejects'}\n";
        Build.compile(Map.of(
                "DebeziumInAvro", """
        inputs:
          items:
            fields: {id: int, price: decimal(6,2), rate: decimal(4,1), day: date, opens: time, at: timestamp(6)}
            primary_key: [id]
            source: {kafka: '${t}l', servers: '${servers}', stop: latest, format: debezium-avro-confluent, table: items, zone: Europe/Paris,
              registry: {url: '${registry}', token: '${token}'}}
        output: {from: items, sink: {file: '${dir}/rows'}}
        """ + rejects,
                "ProtobufCopy",
                        "inputs: {parts: {fields: {name: string, number: int, kind: string, options: 'array<row<name string>>'}, source: %s}}\noutput: {from: parts, sink: %s}\n"
                                        .formatted(
                                                topic.formatted("l", "stop: latest, " + protobuf),
                                                topic.formatted("rows", protobuf))
                                + rejects,
                "OneTopic", """
        x-topic: &topic {kafka: '${t}l', servers: '${servers}', stop: latest, group: '${t}group', format: maxwell-json}
        inputs:
          orders: {fields: {id: int, user: int, at: {type: long, metadata: offset}}, primary_key: [id], source: {<<: *topic, table: orders}}
          users: {fields: {id: int, name: string}, primary_key: [id], source: {<<: *topic, table: shop.users}}
        join: {left: orders, right: users, keys: {user: id}, unbounded: {ttl: forever}}
        output: {select: [orders.id, name, at], primary_key: [id], sink: {kafka: '${t}rows', servers: '${servers}', upserts: each}}
        """));
        kafka = new Kafka(home);
    }

    @AfterAll
    static void stop() {
        kafka.close();
    }

    @BeforeEach
    void prepare() throws Exception {
        topics = kafka.topics(1);
    }

    /** The datum is in Avro's JSON. */
    private static byte[] avro(SchemaRegistry registry, String schemaText, String datum) throws IOException {
        Schema schema = new Schema.Parser().parse(schemaText.replace('\'', '"'));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.writeBytes(ByteBuffer.allocate(5)
                .putInt(1, registry.register(schema.getName(), schema.toString()))
                .array());
        Object value = new GenericDatumReader<>(schema)
                .read(null, DecoderFactory.get().jsonDecoder(schema, datum.replace('\'', '"')));
        new GenericDatumWriter<>(schema).write(value, EncoderFactory.get().directBinaryEncoder(bytes, null));
        return bytes.toByteArray();
    }

    @Test
    void debeziumsAvroIsReadByConnectsTypes() throws Exception {
        String event = "{'before':null,'after':%s,'source':{'ts_ms':1,'table':'%s'},'op':'%s'}";
        String row =
                "{'Value':{'id':%d,'price':'A','rate':{'scale':1,'value':'B'},'day':1,'opens':34200000001,'at':{'long':3600000001}}}";
        try (SchemaRegistry registry = new SchemaRegistry()) {
            topics.putBytes("l", 0, null, null, avro(registry, EVENT, event.formatted(row.formatted(1), "items", "c")));
            topics.putBytes("l", 0, null, null, avro(registry, EVENT, event.formatted(row.formatted(2), "items", "r")));
            topics.putBytes(
                    "l", 0, null, null, avro(registry, EVENT, event.formatted(row.formatted(3), "others", "c")));
            topics.putBytes(
                    "l",
                    0,
                    null,
                    avro(registry, KEY, "{'id':2}"),
                    avro(registry, EVENT, event.formatted("null", "items", "d")));
            topics.send("l", "{}");
            Jobs.run(
                    "DebeziumInAvro",
                    dir,
                    topics.flags("--param=registry=" + registry.url(), "--param=token=" + SchemaRegistry.TOKEN));
        }
        assertThat(Jobs.rows(dir.resolve("rows")))
                .map(RandomJoin::shown)
                .map(shown -> shown.substring(0, 4))
                .containsExactly("+I,1", "+I,2", "-D,2");
        assertThat(RandomJoin.shown(Jobs.rows(dir.resolve("rows")).get(0)))
                .isEqualTo("+I,1,0.65,6.6,1970-01-02,09:30:00.000001,1970-01-01T00:00:00.000001Z");
        assertThat(Jobs.lines(dir.resolve("rejects")))
                .singleElement()
                .asString()
                .contains("offset 4", "zero byte");
    }

    @Test
    void protobufIsReadBareOrFramedAndWrittenBare() throws Exception {
        Field field = Field.newBuilder()
                .setName("Zoë")
                .setNumber(7)
                .setKind(Field.Kind.TYPE_BOOL)
                .addOptions(Option.newBuilder().setName("packed"))
                .build();
        for (byte[] framing : List.of(
                new byte[0], new byte[] {0, 0, 0, 0, 9, 2, 2}, new byte[] {0, 0, 0, 1, 9, 2, 2}, new byte[] {0x0f})) {
            topics.putBytes(
                    "l",
                    0,
                    null,
                    null,
                    ByteBuffer.allocate(framing.length + field.getSerializedSize())
                            .put(framing)
                            .put(field.toByteArray())
                            .array());
        }
        topics.flush();
        Jobs.run("ProtobufCopy", dir, topics.flags());
        assertThat(topics.records("rows"))
                .hasSize(3)
                .allSatisfy(
                        record -> assertThat(Field.parseFrom(record.value())).isEqualTo(field));
        assertThat(Jobs.lines(dir.resolve("rejects")))
                .singleElement()
                .asString()
                .contains("offset 3", "not a Protobuf google.protobuf.Field");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void tablesShareOneReaderOfTheirTopic(boolean chained) throws Exception {
        String event =
                "{\"database\":\"shop\",\"table\":\"%s\",\"type\":\"%s\",\"ts\":1,\"data\":{\"id\":%d,\"user\":7,\"name\":\"%s\"}}";
        topics.send(
                "l",
                event.formatted("users", "insert", 7, "Ada"),
                event.formatted("orders", "insert", 1, ""),
                event.formatted("orders", "insert", 2, ""),
                event.formatted("audit", "insert", 3, ""),
                event.formatted("orders", "delete", 2, ""),
                event.formatted("users", "update", 7, "Bea"));
        long before = topics.bytesFetched("l");
        Jobs.run(
                "OneTopic",
                dir,
                topics.flags("--parallelism", "2", "--conf=pipeline.operator-chaining.enabled=" + chained));
        long fetched = topics.bytesFetched("l") - before;
        assertThat(topics.records("l")).hasSize(6);
        assertThat(fetched).isPositive().isEqualTo(topics.bytesFetched("l") - before - fetched);
        assertThat(topics.table("rows").values()).containsExactly("{\"id\":1,\"name\":\"Bea\",\"at\":1}");
        assertThat(topics.committed(topics.ends("l"))).isTrue();
    }
}
