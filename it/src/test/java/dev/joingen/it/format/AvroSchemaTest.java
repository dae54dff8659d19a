package dev.joingen.it.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joingen.diagnostic.Diagnostic;
import dev.joingen.it.fixture.AllTypes;
import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Avro's own rules: a reader's aliases and defaults, logical types, and codecs. */
class AvroSchemaTest {
    private static final String UUID_TEXT = "00010203-0405-0607-0809-0a0b0c0d0e0f";
    private static final Schema OLD = new Schema.Parser().parse("""
            {"type": "record", "name": "Customer", "fields": [
              {"name": "id", "type": "int"},
              {"name": "full_name", "type": "string"},
              {"name": "tier", "type": {"type": "enum", "name": "Tier", "symbols": ["TRIAL", "GOLD"]}},
              {"name": "token", "type": {"type": "fixed", "name": "Token", "size": 16, "logicalType": "uuid"}}]}""");
    private static final String CUSTOMERS = AllTypes.spec("token: string", "{file: '${dir}/in.avro'}", AllTypes.TO_JSON)
            .replace("rows: {fields", "rows: {avro: src/test/resources/avro/customer.avsc, fields");

    @TempDir
    Path dir;

    @BeforeAll
    static void compile() throws IOException {
        String fields = "id: int, t: timestamp, token: string";
        Build.compile(Map.of(
                "AvroCustomers",
                CUSTOMERS,
                "AvroToLocal",
                AllTypes.spec(
                        fields,
                        AllTypes.FROM_JSON,
                        "{file: '${dir}/out.avro', schema: '${dir}/local.avsc', zone: Asia/Tokyo}"),
                "AvroFromLocal",
                AllTypes.spec(fields, "{file: '${dir}/out.avro', zone: Asia/Tokyo}", AllTypes.TO_JSON)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "zstandard", "snappy"})
    void anOlderRecordGetsTheSchemasAliasesAndDefaults(String codec) throws Exception {
        AllTypes.write(dir, List.of());
        try (DataFileWriter<GenericRecord> file = new DataFileWriter<GenericRecord>(new GenericDatumWriter<>(OLD))
                .setCodec(CodecFactory.fromString(codec))
                .create(OLD, dir.resolve("in.avro").toFile())) {
            file.append(new GenericRecordBuilder(OLD)
                    .set("id", 1)
                    .set("full_name", "Ada")
                    .set("tier", new GenericData.EnumSymbol(OLD.getField("tier").schema(), "TRIAL"))
                    .set(
                            "token",
                            new GenericData.Fixed(
                                    OLD.getField("token").schema(),
                                    HexFormat.of().parseHex(UUID_TEXT.replace("-", ""))))
                    .build());
        }
        Jobs.run("AvroCustomers", dir);
        assertThat(Jobs.lines(dir.resolve("rows")))
                .containsExactly("{\"id\":1,\"name\":\"Ada\",\"country\":\"FR\",\"tier\":\"BASIC\",\"token\":\""
                        + UUID_TEXT + "\"}");
    }

    /** The released type of such a field is bytes. */
    @Test
    void theBuildSaysHowToGetAFixedUuidAsText() {
        assertThat(Build.generate(Map.of("Text", CUSTOMERS)).diagnostics()).isEmpty();
        assertThat(Build.generate(Map.of("Bytes", CUSTOMERS.replace("token: string", "id: int")))
                        .diagnostics())
                .singleElement()
                .extracting(Diagnostic::render)
                .asString()
                .contains("token is a uuid on a fixed", "as string");
    }

    @Test
    void aLocalTimestampIsWrittenAndReadInTheZone() throws Exception {
        String row = "{\"id\":1,\"t\":\"1970-01-01T00:00:00Z\",\"token\":\"" + UUID_TEXT + "\"}";
        AllTypes.write(dir, List.of(row));
        Files.writeString(
                dir.resolve("local.avsc"), """
                {"type": "record", "name": "Row", "fields": [
                  {"name": "id", "type": "int"},
                  {"name": "t", "type": {"type": "long", "logicalType": "local-timestamp-millis"}},
                  {"name": "token", "type": %s}]}""".formatted(OLD.getField("token").schema()));
        Jobs.run("AvroToLocal", dir);
        Jobs.run("AvroFromLocal", dir);
        try (DataFileReader<GenericRecord> file =
                new DataFileReader<>(Jobs.parts(dir.resolve("out.avro")).get(0).toFile(), new GenericDatumReader<>())) {
            assertThat(file.next().get("t")).isEqualTo(Duration.ofHours(9).toMillis());
        }
        assertThat(Jobs.lines(dir.resolve("rows"))).containsExactly(row);
    }

    /** Nothing brings XZ onto the tests' class path. */
    @Test
    void aCodecWithoutItsLibraryNamesTheDependency() throws Exception {
        AllTypes.write(dir, List.of());
        ByteArrayOutputStream header = new ByteArrayOutputStream();
        new DataFileWriter<GenericRecord>(new GenericDatumWriter<>(OLD))
                .setCodec(CodecFactory.nullCodec())
                .create(OLD, header)
                .close();
        Files.writeString(
                dir.resolve("in.avro"),
                header.toString(ISO_8859_1).replace("avro.codec\bnull", "avro.codec\4xz"),
                ISO_8859_1);
        assertThatThrownBy(() -> Jobs.run("AvroCustomers", dir)).hasMessageContainingAll("in.avro", "org.tukaani:xz");
    }
}
