package dev.joingen.support.released;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.operator.changelog.StoredRow;
import dev.joingen.support.serial.NestingSerializer;
import dev.joingen.support.serial.SerializerId;
import dev.joingen.support.serial.Wire;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.types.StringValue;
import org.jspecify.annotations.Nullable;

/**
 * In state format 1, a change to a key's rows that was still in the buffer.
 *
 * @param id null where rows are counted
 * @param deleted there, the row that is gone
 * @param stored null for a deletion
 */
record UnsavedChange<S>(
        @Nullable String id, @Nullable S deleted, @Nullable StoredRow<S> stored) {
    Object name() {
        return id != null
                ? id
                : deleted != null ? deleted : requireNonNull(stored).row();
    }

    static final class Serializer<S> extends NestingSerializer<UnsavedChange<S>> {
        private static final long serialVersionUID = 1L;

        private final TypeSerializer<S> rows;
        private final TypeSerializer<StoredRow<S>> entries;

        Serializer(TypeSerializer<S> rows) {
            super(SerializerId.UNSAVED_CHANGE, rows);
            this.rows = rows;
            this.entries = new StoredRow.Serializer<>(rows);
        }

        @Override
        public void serialize(UnsavedChange<S> change, DataOutputView out) throws IOException {
            StringValue.writeString(change.id(), out);
            if (change.id() == null) {
                Wire.writeNullable(change.deleted(), out, rows::serialize);
            }
            Wire.writeNullable(change.stored(), out, entries::serialize);
        }

        @Override
        public UnsavedChange<S> deserialize(DataInputView in) throws IOException {
            String id = StringValue.readString(in);
            return new UnsavedChange<>(
                    id,
                    id == null ? Wire.readNullable(in, rows::deserialize) : null,
                    Wire.readNullable(in, entries::deserialize));
        }
    }
}
