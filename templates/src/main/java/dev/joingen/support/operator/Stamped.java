package dev.joingen.support.operator;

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
public record Stamped<T>(
        long time, int nanosOfMillisecond, @Nullable T row) implements Timed {
    public Stamped(long time, @Nullable T row) {
        this(time, 0, row);
    }

    public static final class Serializer<T> extends NestingSerializer<Stamped<T>> {
        private static final long serialVersionUID = 1L;

        private static final int HAS_ROW = 1;
        private static final int HAS_NANOS = 2;

        private final TypeSerializer<T> rows;

        public Serializer(TypeSerializer<T> rows) {
            super(SerializerId.STAMPED, rows);
            this.rows = rows;
        }

        @Override
        public void serialize(Stamped<T> stamped, DataOutputView out) throws IOException {
            Wire.writeSigned(stamped.time(), out);
            out.writeByte((stamped.row() == null ? 0 : HAS_ROW) | (stamped.nanosOfMillisecond() == 0 ? 0 : HAS_NANOS));
            if (stamped.nanosOfMillisecond() != 0) {
                Wire.writeCount(stamped.nanosOfMillisecond(), out);
            }
            if (stamped.row() != null) {
                rows.serialize(stamped.row(), out);
            }
        }

        @Override
        public Stamped<T> deserialize(DataInputView in) throws IOException {
            long time = Wire.readSigned(in);
            int present = in.readByte();
            return new Stamped<>(
                    time,
                    (present & HAS_NANOS) == 0 ? 0 : Wire.readCount(in),
                    (present & HAS_ROW) == 0 ? null : rows.deserialize(in));
        }
    }
}
