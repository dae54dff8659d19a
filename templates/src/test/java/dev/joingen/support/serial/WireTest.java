package dev.joingen.support.serial;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WireTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 8, 9, 126, 127, 128, 16_383, 16_384})
    void textHasTheBytesThatFlinkWouldWrite(int length) throws IOException {
        for (String end : List.of("", "\0", "\u007f", "\u0080", "ÿ", "Ā", "\ud800", "😀")) {
            String text = "a".repeat(length) + end;
            DataOutputSerializer written = new DataOutputSerializer(16);
            Wire.writeString(text, written);
            assertThat(written.getCopyOfBuffer()).isEqualTo(Wire.bytes(text, StringSerializer.INSTANCE));
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 00", "127, 7f", "128, 8001", "2147483647, ffffffff07", "-1, ffffffff0f"})
    void aCountKeepsItsForm(int count, String form) throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(16);
        Wire.writeCount(count, out);
        assertThat(HexFormat.of().formatHex(out.getCopyOfBuffer())).isEqualTo(form);
        assertThat(Wire.readCount(new DataInputDeserializer(out.getCopyOfBuffer())))
                .isEqualTo(count);
    }

    @ParameterizedTest
    @CsvSource({
        "0, 00",
        "-1, 01",
        "63, 7e",
        "64, 8001",
        "9223372036854775807, feffffffffffffffff01",
        "-9223372036854775808, ffffffffffffffffff01"
    })
    void aSignedNumberKeepsItsForm(long number, String form) throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(16);
        Wire.writeSigned(number, out);
        assertThat(HexFormat.of().formatHex(out.getCopyOfBuffer())).isEqualTo(form);
        assertThat(Wire.readSigned(new DataInputDeserializer(out.getCopyOfBuffer())))
                .isEqualTo(number);
    }
}
