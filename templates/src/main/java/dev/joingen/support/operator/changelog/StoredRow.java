package dev.joingen.support.operator.changelog;

import dev.joingen.support.serial.NestingSerializer;
import dev.joingen.support.serial.SerializerId;
import dev.joingen.support.serial.Wire;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/**
 * A row in an unbounded join's state.
 *
 * @param copies how many equal rows it stands for
 * @param matches how many rows of the other side it pairs with, where the join's type needs to know
 * @param written when, by the wall clock; 0 without a ttl
 */
public record StoredRow<S>(S row, int copies, int matches, long written) {
    public StoredRow<S> withMatches(int count) {
        return new StoredRow<>(row, copies, count, written);
    }

    public static final class Serializer<S> extends NestingSerializer<StoredRow<S>> {
        private static final long serialVersionUID = 1L;

        private final TypeSerializer<S> rows;

        public Serializer(TypeSerializer<S> rows) {
            super(SerializerId.STORED_ROW, rows);
            this.rows = rows;
        }

        @Override
        public void serialize(StoredRow<S> stored, DataOutputView out) throws IOException {
            rows.serialize(stored.row(), out);
            Wire.writeCount(stored.copies(), out);
            Wire.writeCount(stored.matches(), out);
            out.writeBoolean(stored.written() != 0);
            if (stored.written() != 0) {
                out.writeLong(stored.written());
            }
        }

        @Override
        public StoredRow<S> deserialize(DataInputView in) throws IOException {
            return new StoredRow<>(
                    rows.deserialize(in), Wire.readCount(in), Wire.readCount(in), in.readBoolean() ? in.readLong() : 0);
        }
    }
}
