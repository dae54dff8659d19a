package dev.joingen.support.state;

import dev.joingen.support.serial.NestingSerializer;
import dev.joingen.support.serial.SerializerId;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** A value in keyed state, as objects or in its binary form. Both are saved as that form. */
sealed interface Packed<T> {
    record Plain<T>(T value) implements Packed<T> {}

    /** Only the running job makes these, so the form is never that of an earlier serializer. */
    final class Binary<T> implements Packed<T> {
        final byte[] bytes;

        Binary(byte[] bytes) {
            this.bytes = bytes;
        }
    }

    final class Serializer<T> extends NestingSerializer<Packed<T>> {
        private static final long serialVersionUID = 1L;

        private final TypeSerializer<T> values;

        Serializer(TypeSerializer<T> values) {
            super(SerializerId.PACKED, values);
            this.values = values;
        }

        @Override
        public void serialize(Packed<T> packed, DataOutputView out) throws IOException {
            if (packed instanceof Plain<T> plain) {
                values.serialize(plain.value(), out);
            } else {
                out.write(((Binary<T>) packed).bytes);
            }
        }

        @Override
        public Packed<T> deserialize(DataInputView in) throws IOException {
            return new Plain<>(values.deserialize(in));
        }
    }
}
