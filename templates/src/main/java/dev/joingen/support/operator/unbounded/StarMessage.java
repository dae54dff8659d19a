package dev.joingen.support.operator.unbounded;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.Change;
import dev.joingen.support.serial.SerializedType;
import dev.joingen.support.serial.TransportSerializer;
import dev.joingen.support.serial.Wire;
import java.io.IOException;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * What one step of a star hands to the next. It is one of three things:
 *
 * <ul>
 *   <li>A row alone: a result that is added or taken back.
 *   <li>A row and a change: a current result of the change's key. The step that the change is for works out what it does to that row.
 *   <li>A change alone, after all such rows: the step that it is for stores it.
 * </ul>
 */
record StarMessage<K, T>(
        RowKind kind, @Nullable T row, @Nullable InputChange<K> change) {
    static <K, T> TypeInformation<StarMessage<K, T>> type(
            TypeSerializer<T> rows, TypeSerializer<InputChange<K>> changes) {
        return new SerializedType<>(StarMessage.class, new Serializer<>(rows, changes));
    }

    /** For what leaves the last step. */
    Change<T> result() {
        return new Change<>(kind, requireNonNull(row));
    }

    /** Needed only where operator chaining is turned off. */
    private static final class Serializer<K, T> extends TransportSerializer<StarMessage<K, T>> {
        private static final long serialVersionUID = 1L;

        private final TypeSerializer<T> rows;
        private final TypeSerializer<InputChange<K>> changes;

        Serializer(TypeSerializer<T> rows, TypeSerializer<InputChange<K>> changes) {
            this.rows = rows;
            this.changes = changes;
        }

        @Override
        public void serialize(StarMessage<K, T> message, DataOutputView out) throws IOException {
            out.writeByte(message.kind.toByteValue());
            Wire.writeNullable(message.row, out, rows::serialize);
            Wire.writeNullable(message.change, out, changes::serialize);
        }

        @Override
        public StarMessage<K, T> deserialize(DataInputView in) throws IOException {
            return new StarMessage<>(
                    RowKind.fromByteValue(in.readByte()),
                    Wire.readNullable(in, rows::deserialize),
                    Wire.readNullable(in, changes::deserialize));
        }

        @Override
        protected List<Object> parts() {
            return List.of(rows, changes);
        }
    }
}
