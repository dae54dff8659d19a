package dev.joingen.support.format.avro;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.OddInput;
import dev.joingen.support.format.RowBuilder;
import dev.joingen.support.format.RowShape;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Avro that goes straight between bytes and a record is what Avro's own writer and the reader of plain values give. */
class DirectAvroTest {
    private final OddInput input = new OddInput(1);
    private final RowShape<List<Object>> shape = OddInput.shape();
    private final Schema schema = AvroSchemas.of(null, shape.structure());
    private final AvroRows<List<Object>> writer = new AvroRows<>(schema, shape, Conventions.TYPED, ZoneOffset.UTC);

    private List<List<Object>> rows() {
        List<List<Object>> rows = new ArrayList<>();
        while (rows.size() < 3_000) {
            try {
                rows.add(shape.read(Json.parse(input.object(shape.names())), Conventions.STANDARD));
            } catch (BadValue e) {
                // There is no row to write.
            }
        }
        return rows;
    }

    @Test
    void writing() throws IOException {
        AvroValues values = new AvroValues(ZoneOffset.UTC);
        for (List<Object> row : rows()) {
            Map<String, Object> plain = shape.plain(row, Conventions.TYPED);
            GenericData.Record record = new GenericData.Record(schema);
            schema.getFields().forEach(field -> record.put(field.pos(), values.field(plain.get(field.name()), field)));
            ByteArrayOutputStream expected = new ByteArrayOutputStream();
            new GenericDatumWriter<>(schema).write(record, EncoderFactory.get().directBinaryEncoder(expected, null));
            assertThat(writer.write(row)).isEqualTo(expected.toByteArray());
        }
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = """
            {"type":"record","name":"Own","fields":[{"name":"count","aliases":["n"],"type":["null","int"]},
              {"name":"added","type":"string","default":"none"}]}""")
    void reading(String ownSchema) throws Exception {
        RowShape<List<Object>> read = OddInput.shape();
        read.columns().get(1).from("count");
        read.columns().get(6).from("added");
        ReaderSchema own = new ReaderSchema(ownSchema);
        RowBuilder<List<Object>> builder = new RowBuilder<>(read, Conventions.STANDARD);
        AvroColumns direct = new AvroColumns(schema, own, builder);
        int taken = 0;
        for (List<Object> row : rows()) {
            byte[] message = input.damaged(writer.write(row));
            builder.begin();
            Object found = OddInput.outcome(
                    () -> direct.read(message, 0, message.length) == message.length ? builder.build() : "declined");
            if (found instanceof List) {
                assertThat(found)
                        .isEqualTo(OddInput.outcome(() -> read.read(
                                own.resolve(new AvroReader(schema).whole(message, 0)), Conventions.STANDARD)));
                taken++;
            }
        }
        assertThat(taken).isBetween(2_500, 2_950);
    }
}
