package dev.joingen.support.serial;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Constructor;
import java.util.Arrays;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SerializerIdTest {
    @ParameterizedTest
    @EnumSource
    void anIdLeadsToTheSerializerThatHasIt(SerializerId id) throws Exception {
        Constructor<?> constructor = id.serializerClass().getDeclaredConstructors()[0];
        constructor.setAccessible(true);
        TypeSerializer<?>[] nested = new TypeSerializer<?>[constructor.getParameterCount()];
        Arrays.fill(nested, LongSerializer.INSTANCE);
        TypeSerializer<?> serializer =
                (TypeSerializer<?>) constructor.newInstance(constructor.isVarArgs() ? new Object[] {nested} : nested);

        DataOutputSerializer saved = new DataOutputSerializer(64);
        TypeSerializerSnapshot.writeVersionedSnapshot(saved, serializer.snapshotConfiguration());
        TypeSerializerSnapshot<?> restored = TypeSerializerSnapshot.readVersionedSnapshot(
                new DataInputDeserializer(saved.getCopyOfBuffer()), getClass().getClassLoader());

        assertThat(restored.restoreSerializer()).isEqualTo(serializer);
        assertThat(new String(saved.getCopyOfBuffer(), ISO_8859_1))
                .doesNotContain(serializer.getClass().getName());
    }

    @Test
    void aClassNameOfFormat1IsReadInAnyPackage() {
        assertThat(SerializerId.of("com.acme.support.joins.support.state.Parked$Serializer"))
                .isEqualTo(SerializerId.KEYED_ENTRY);
        assertThatThrownBy(() -> SerializerId.of("row-log"))
                .hasMessageContaining("row-log, which this version of joingen lacks");
    }
}
