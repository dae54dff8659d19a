package dev.joingen.support.operator.dedupe;

import dev.joingen.support.serial.NestingSerializer;
import dev.joingen.support.serial.SerializerId;
import dev.joingen.support.serial.Wire;
import dev.joingen.support.time.Timed;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** A time, and perhaps a row that goes with it. */
record Stamped<T>(long time, @Nullable T row) implements Timed {
    static final class Serializer<T> extends NestingSerializer<Stamped<T>> {
        private static final long serialVersionUID = 1L;

        private final TypeSerializer<T> rows;

        Serializer(TypeSerializer<T> rows) {
            super(SerializerId.STAMPED, rows);
            this.rows = rows;
        }

        @Override
        public void serialize(Stamped<T> stamped, DataOutputView out) throws IOException {
            Wire.writeSigned(stamped.time(), out);
            Wire.writeNullable(stamped.row(), out, rows::serialize);
        }

        @Override
        public Stamped<T> deserialize(DataInputView in) throws IOException {
            return new Stamped<>(Wire.readSigned(in), Wire.readNullable(in, rows::deserialize));
        }
    }
}
