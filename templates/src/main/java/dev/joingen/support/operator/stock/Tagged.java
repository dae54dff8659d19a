package dev.joingen.support.operator.stock;

import dev.joingen.support.serial.NestingSerializer;
import dev.joingen.support.serial.SerializedType;
import dev.joingen.support.serial.SerializerId;
import dev.joingen.support.serial.Wire;
import java.io.IOException;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** A kept row of any input of a union, with the place of that input. */
public record Tagged<K>(int tag, K key, Object row) {
    /** The serializers are those of the key, and then of each input's rows. */
    static <K> TypeInformation<Tagged<K>> type(List<TypeSerializer<?>> serializers) {
        return new SerializedType<>(Tagged.class, new Serializer<>(serializers.toArray(TypeSerializer<?>[]::new)));
    }

    @SuppressWarnings("unchecked")
    private static final class Serializer<K> extends NestingSerializer<Tagged<K>> {
        private static final long serialVersionUID = 1L;

        private final TypeSerializer<?>[] parts;

        Serializer(TypeSerializer<?>... parts) {
            super(SerializerId.TAGGED, parts);
            this.parts = parts;
        }

        @Override
        public void serialize(Tagged<K> tagged, DataOutputView out) throws IOException {
            Wire.writeCount(tagged.tag(), out);
            ((TypeSerializer<K>) parts[0]).serialize(tagged.key(), out);
            ((TypeSerializer<Object>) parts[tagged.tag() + 1]).serialize(tagged.row(), out);
        }

        @Override
        public Tagged<K> deserialize(DataInputView in) throws IOException {
            int tag = Wire.readCount(in);
            return new Tagged<>(tag, (K) parts[0].deserialize(in), parts[tag + 1].deserialize(in));
        }
    }
}
