package dev.joingen.support.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.support.serial.Wire;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.junit.jupiter.api.Test;

class PackedTest {
    /** The heap backend reads a whole checkpoint with the serializer that its snapshot gives. */
    @Test
    void aRestoreKeepsValuesAsBytes() throws IOException {
        TypeSerializer<Packed<String>> running = Packed.Serializer.givingObjects(StringSerializer.INSTANCE);
        byte[] saved = Wire.bytes(new Packed.Plain<>("a page"), running);

        Packed<String> restored =
                running.snapshotConfiguration().restoreSerializer().deserialize(new DataInputDeserializer(saved));

        assertThat(restored).isInstanceOf(Packed.Binary.class);
        assertThat(running.deserialize(new DataInputDeserializer(Wire.bytes(restored, running))))
                .isEqualTo(new Packed.Plain<>("a page"));
    }
}
