package dev.joingen.support.operator.unbounded;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.operator.changelog.Delta;
import dev.joingen.support.serial.NestingSerializer;
import dev.joingen.support.serial.SerializerId;
import dev.joingen.support.serial.Wire;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/**
 * A change to one input of an unbounded step, or of the star that the step begins.
 *
 * @param input {@link #LEFT}, {@link #RIGHT}, or a higher number for the right input of a later step of the star
 */
record InputChange<K>(int input, Delta<K, ?> delta) {
    static final int LEFT = 0;
    static final int RIGHT = 1;

    /** The caller knows the type of the input's rows. */
    @SuppressWarnings("unchecked")
    <S> Delta<K, S> typedDelta() {
        return (Delta<K, S>) delta;
    }

    /** A key of one step as that of another in its star. The two have the same parts, so their binary forms are equal. */
    static <F, T, S> Delta<T, S> withKey(Delta<F, S> delta, TypeSerializer<F> from, TypeSerializer<T> to) {
        return new Delta<>(
                Wire.value(Wire.bytes(requireNonNull(delta.key()), from), to),
                delta.id(),
                delta.before(),
                delta.after());
    }

    @SuppressWarnings("unchecked")
    static final class Serializer<K> extends NestingSerializer<InputChange<K>> {
        private static final long serialVersionUID = 1L;

        private final TypeSerializer<?>[] deltas;

        /** It takes the serializer of each input's deltas. */
        Serializer(TypeSerializer<?>... deltas) {
            super(SerializerId.INPUT_CHANGE, deltas);
            this.deltas = deltas;
        }

        @Override
        public void serialize(InputChange<K> change, DataOutputView out) throws IOException {
            Wire.writeCount(change.input, out);
            ((TypeSerializer<Object>) deltas[change.input]).serialize(change.delta, out);
        }

        @Override
        public InputChange<K> deserialize(DataInputView in) throws IOException {
            int input = Wire.readCount(in);
            return new InputChange<>(input, (Delta<K, ?>) deltas[input].deserialize(in));
        }
    }
}
