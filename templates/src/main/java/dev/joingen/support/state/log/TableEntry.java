package dev.joingen.support.state.log;

import dev.joingen.support.serial.NestingSerializer;
import dev.joingen.support.serial.SerializerId;
import dev.joingen.support.serial.Wire;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/**
 * One value of a {@code TableLog}. A key and a bucket name a list of these, and the name tells one from the others in it.
 *
 * @param stamp when it was written, by any clock that the table's owner likes
 */
public record TableEntry<K, N, V>(K key, long bucket, N name, long stamp, V value) {
    /** Says of an entry whether it is to go. */
    public interface Test<K, N, V> {
        boolean passes(TableEntry<K, N, V> entry) throws Exception;
    }

    /** It writes in three parts, so that a list or a name is known by the first bytes. */
    static final class Serializer<K, N, V> extends NestingSerializer<TableEntry<K, N, V>> {
        private static final long serialVersionUID = 1L;

        private final TypeSerializer<K> keys;
        private final TypeSerializer<N> names;
        private final TypeSerializer<V> values;

        Serializer(TypeSerializer<K> keys, TypeSerializer<N> names, TypeSerializer<V> values) {
            super(SerializerId.TABLE_ENTRY, keys, names, values);
            this.keys = keys;
            this.names = names;
            this.values = values;
        }

        @Override
        public void serialize(TableEntry<K, N, V> entry, DataOutputView out) throws IOException {
            writeList(entry.key(), entry.bucket(), out);
            writeName(entry.name(), out);
            writeRest(entry.stamp(), entry.value(), out);
        }

        void writeList(K key, long bucket, DataOutputView out) throws IOException {
            keys.serialize(key, out);
            Wire.writeSigned(bucket, out);
        }

        void writeName(N name, DataOutputView out) throws IOException {
            names.serialize(name, out);
        }

        void writeRest(long stamp, V value, DataOutputView out) throws IOException {
            Wire.writeSigned(stamp, out);
            values.serialize(value, out);
        }

        @Override
        public TableEntry<K, N, V> deserialize(DataInputView in) throws IOException {
            return readAfterList(keys.deserialize(in), Wire.readSigned(in), in);
        }

        TableEntry<K, N, V> readAfterList(K key, long bucket, DataInputView in) throws IOException {
            return new TableEntry<>(key, bucket, names.deserialize(in), Wire.readSigned(in), values.deserialize(in));
        }
    }
}
