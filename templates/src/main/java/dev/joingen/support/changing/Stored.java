package dev.joingen.support.changing;

import dev.joingen.support.serial.NestingSerializer;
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
record Stored<S>(S row, int copies, int matches, long written) {
    Stored<S> withMatches(int count) {
        return new Stored<>(row, copies, count, written);
    }

    static final class Serializer<S> extends NestingSerializer<Stored<S>> {
        private static final long serialVersionUID = 1L;

        private final TypeSerializer<S> rows;

        Serializer(TypeSerializer<S> rows) {
            super(rows);
            this.rows = rows;
        }

        @Override
        public void serialize(Stored<S> stored, DataOutputView out) throws IOException {
            rows.serialize(stored.row(), out);
            Wire.writeCount(stored.copies(), out);
            Wire.writeCount(stored.matches(), out);
            out.writeBoolean(stored.written() != 0);
            if (stored.written() != 0) {
                out.writeLong(stored.written());
            }
        }

        @Override
        public Stored<S> deserialize(DataInputView in) throws IOException {
            return new Stored<>(
                    rows.deserialize(in), Wire.readCount(in), Wire.readCount(in), in.readBoolean() ? in.readLong() : 0);
        }
    }
}
