package dev.joingen.support.operator.changelog;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.operator.Keyed;
import dev.joingen.support.serial.NestingSerializer;
import dev.joingen.support.serial.SerializedType;
import dev.joingen.support.serial.SerializerId;
import dev.joingen.support.serial.Wire;
import java.io.IOException;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * A change to one key's rows on one side of a join.
 *
 * @param id names the row by its primary key, or by all its fields; empty where the input does not change
 * @param before the row that goes, if it is known
 * @param after the row that comes
 */
public record Delta<K, S>(
        @Nullable K key,
        String id,
        @Nullable S before,
        @Nullable S after) {
    public static <K, S> Delta<K, S> of(Keyed<K, S> row, String id, boolean adds) {
        return new Delta<>(row.key(), id, adds ? null : row.row(), adds ? row.row() : null);
    }

    public static <K, S> TypeSerializer<Delta<K, S>> serializer(TypeSerializer<K> keys, TypeSerializer<S> rows) {
        return new Serializer<>(keys, rows);
    }

    public static <K, S> TypeInformation<Delta<K, S>> type(TypeSerializer<K> keys, TypeSerializer<S> rows) {
        return new SerializedType<>(Delta.class, serializer(keys, rows));
    }

    /** The row of a change that only adds one, or only takes one back. */
    public S row() {
        return after != null ? after : requireNonNull(before);
    }

    /** Spreads rows with a NULL key, but keeps each with its retraction. Flink only hashes what this returns. */
    public record Route<K, S>() implements KeySelector<Delta<K, S>, K> {
        @Override
        @SuppressWarnings("unchecked")
        public K getKey(Delta<K, S> delta) {
            K key = delta.key();
            return key != null
                    ? key
                    : (K) Integer.valueOf(
                            delta.id().isEmpty()
                                    ? delta.row().hashCode()
                                    : delta.id().hashCode());
        }
    }

    private static final class Serializer<K, S> extends NestingSerializer<Delta<K, S>> {
        private static final long serialVersionUID = 1L;

        private final TypeSerializer<K> keys;
        private final TypeSerializer<S> rows;

        Serializer(TypeSerializer<K> keys, TypeSerializer<S> rows) {
            super(SerializerId.DELTA, keys, rows);
            this.keys = keys;
            this.rows = rows;
        }

        @Override
        public void serialize(Delta<K, S> delta, DataOutputView out) throws IOException {
            Wire.writeNullable(delta.key(), out, keys::serialize);
            Wire.writeString(delta.id(), out);
            Wire.writeNullable(delta.before(), out, rows::serialize);
            Wire.writeNullable(delta.after(), out, rows::serialize);
        }

        @Override
        public Delta<K, S> deserialize(DataInputView in) throws IOException {
            return new Delta<>(
                    Wire.readNullable(in, keys::deserialize),
                    Wire.readString(in),
                    Wire.readNullable(in, rows::deserialize),
                    Wire.readNullable(in, rows::deserialize));
        }
    }
}
