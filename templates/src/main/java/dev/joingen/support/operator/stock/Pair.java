package dev.joingen.support.operator.stock;

import dev.joingen.support.operator.Placement;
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

/**
 * A pair of rows, or one that has no partner.
 *
 * @param start the start of their session, where a window function cannot be asked
 */
public record Pair<K, L, R>(
        K key, @Nullable L left, @Nullable R right, long start) {
    public static <K, L, R> TypeInformation<Pair<K, L, R>> type(Placement<?, ?, K, L, R, ?> place) {
        return new SerializedType<>(
                Pair.class,
                new Serializer<>(
                        place.keys(),
                        place.step().left().keptSerializer(),
                        place.step().right().keptSerializer()));
    }

    private static final class Serializer<K, L, R> extends NestingSerializer<Pair<K, L, R>> {
        private static final long serialVersionUID = 1L;

        private final TypeSerializer<K> keys;
        private final TypeSerializer<L> lefts;
        private final TypeSerializer<R> rights;

        Serializer(TypeSerializer<K> keys, TypeSerializer<L> lefts, TypeSerializer<R> rights) {
            super(SerializerId.PAIR, keys, lefts, rights);
            this.keys = keys;
            this.lefts = lefts;
            this.rights = rights;
        }

        @Override
        public void serialize(Pair<K, L, R> pair, DataOutputView out) throws IOException {
            keys.serialize(pair.key(), out);
            Wire.writeNullable(pair.left(), out, lefts::serialize);
            Wire.writeNullable(pair.right(), out, rights::serialize);
            out.writeLong(pair.start());
        }

        @Override
        public Pair<K, L, R> deserialize(DataInputView in) throws IOException {
            return new Pair<>(
                    keys.deserialize(in),
                    Wire.readNullable(in, lefts::deserialize),
                    Wire.readNullable(in, rights::deserialize),
                    in.readLong());
        }
    }
}
