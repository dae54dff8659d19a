package dev.joingen.support.serial;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoredFieldTest {
    @ParameterizedTest
    @CsvSource({"boolean, 1", "short, 2", "int, 4", "double, 8", "timestamp, 8"})
    void aLongArrayIsCopiedWhole(String type, int width) throws IOException {
        DataOutputSerializer saved = new DataOutputSerializer(16);
        Wire.writeCount(100, saved);
        for (int i = 0; i < 100; i++) {
            saved.writeBoolean(true);
            saved.writeByte(i);
            saved.write(new byte[width - 1]);
        }
        DataOutputSerializer copy = new DataOutputSerializer(16);
        new StoredField("values", "array<" + type + ">", true)
                .copier()
                .copy(new DataInputDeserializer(saved.getCopyOfBuffer()), copy);
        assertThat(copy.getCopyOfBuffer()).isEqualTo(saved.getCopyOfBuffer());
    }
}
