package dev.joingen.support.operator;

import dev.joingen.support.serial.NestingSerializer;
import dev.joingen.support.serial.SerializedType;
import dev.joingen.support.serial.SerializerId;
import dev.joingen.support.serial.Wire;
import java.io.IOException;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** What a join keeps of a row, with its key, which is null if any part of it is NULL. */
public record Keyed<K, S>(@Nullable K key, S row) {
    public static <K, S> TypeSerializer<Keyed<K, S>> serializer(TypeSerializer<K> keys, TypeSerializer<S> rows) {
        return new Serializer<>(keys, rows);
    }

    public static <K, S> TypeInformation<Keyed<K, S>> type(TypeSerializer<K> keys, TypeSerializer<S> rows) {
        return new SerializedType<>(Keyed.class, serializer(keys, rows));
    }

    private static final class Serializer<K, S> extends NestingSerializer<Keyed<K, S>> {
        private static final long serialVersionUID = 1L;

        private final TypeSerializer<K> keys;
        private final TypeSerializer<S> rows;

        Serializer(TypeSerializer<K> keys, TypeSerializer<S> rows) {
            super(SerializerId.KEYED, keys, rows);
            this.keys = keys;
            this.rows = rows;
        }

        @Override
        public void serialize(Keyed<K, S> keyed, DataOutputView out) throws IOException {
            Wire.writeNullable(keyed.key(), out, keys::serialize);
            rows.serialize(keyed.row(), out);
        }

        @Override
        public Keyed<K, S> deserialize(DataInputView in) throws IOException {
            return new Keyed<>(Wire.readNullable(in, keys::deserialize), rows.deserialize(in));
        }
    }
}
