package dev.joingen.support.state;

import dev.joingen.support.serial.NestingSerializer;
import dev.joingen.support.serial.SerializerId;
import dev.joingen.support.serial.Wire;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** Something of one key and bucket, in a list of many keys'. It has the time at which it is due, or else {@link Long#MAX_VALUE}. */
public record KeyedEntry<K, V>(
        K key, long bucket, long due, @Nullable V value) {
    /** Without a bucket or a time. */
    public static <K, V> KeyedEntry<K, V> of(K key, V value) {
        return new KeyedEntry<>(key, 0, Long.MAX_VALUE, value);
    }

    public static <K, V> TypeSerializer<KeyedEntry<K, V>> serializer(TypeSerializer<K> keys, TypeSerializer<V> values) {
        return new Serializer<>(keys, values);
    }

    static final class Serializer<K, V> extends NestingSerializer<KeyedEntry<K, V>> {
        private static final long serialVersionUID = 1L;

        private final TypeSerializer<K> keys;
        private final TypeSerializer<V> values;

        Serializer(TypeSerializer<K> keys, TypeSerializer<V> values) {
            super(SerializerId.KEYED_ENTRY, keys, values);
            this.keys = keys;
            this.values = values;
        }

        @Override
        public void serialize(KeyedEntry<K, V> parked, DataOutputView out) throws IOException {
            boolean timed = parked.bucket() != 0 || parked.due() != Long.MAX_VALUE;
            out.writeByte((timed ? 1 : 0) | (parked.value() == null ? 0 : 2));
            keys.serialize(parked.key(), out);
            if (timed) {
                Wire.writeSigned(parked.bucket(), out);
                out.writeLong(parked.due());
            }
            if (parked.value() != null) {
                values.serialize(parked.value(), out);
            }
        }

        @Override
        public KeyedEntry<K, V> deserialize(DataInputView in) throws IOException {
            int has = in.readByte();
            boolean timed = (has & 1) != 0;
            return new KeyedEntry<>(
                    keys.deserialize(in),
                    timed ? Wire.readSigned(in) : 0,
                    timed ? in.readLong() : Long.MAX_VALUE,
                    (has & 2) == 0 ? null : values.deserialize(in));
        }
    }
}
