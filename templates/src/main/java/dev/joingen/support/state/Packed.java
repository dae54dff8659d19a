package dev.joingen.support.state;

import dev.joingen.support.serial.NestingSerializer;
import dev.joingen.support.serial.SerializerId;
import dev.joingen.support.serial.Wire;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** A value in keyed state, as objects or in its binary form. Both are saved as that form. */
sealed interface Packed<T> {
    record Plain<T>(T value) implements Packed<T> {}

    /** The form is never that of an earlier serializer, since one that reads old rows writes new ones. */
    final class Binary<T> implements Packed<T> {
        final byte[] bytes;

        Binary(byte[] bytes) {
            this.bytes = bytes;
        }
    }

    final class Serializer<T> extends NestingSerializer<Packed<T>> {
        private static final long serialVersionUID = 1L;

        private final TypeSerializer<T> values;

        /** False where the heap backend restores: all of its state as objects may not fit the heap in which the job ran. */
        private boolean givesObjects;

        /** For a restore. */
        private Serializer(TypeSerializer<T> values) {
            super(SerializerId.PACKED, values);
            this.values = values;
        }

        static <T> Serializer<T> givingObjects(TypeSerializer<T> values) {
            Serializer<T> serializer = new Serializer<>(values);
            serializer.givesObjects = true;
            return serializer;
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
            T value = values.deserialize(in);
            return givesObjects ? new Plain<>(value) : new Binary<>(Wire.bytes(value, values));
        }
    }
}
