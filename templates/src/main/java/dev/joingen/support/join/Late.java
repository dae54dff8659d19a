package dev.joingen.support.join;

import dev.joingen.support.serial.NestingSerializer;
import dev.joingen.support.serial.SerializedType;
import dev.joingen.support.serial.SerializerId;
import dev.joingen.support.serial.Wire;
import java.io.IOException;
import java.time.Instant;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.streaming.api.datastream.DataStream;

/** A row that came too late to take part, with the watermark that it was behind. */
public record Late<T>(T row, Instant watermark) {
    /** The rows alone. */
    public static <T> DataStream<T> rows(DataStream<Late<T>> late, TypeInformation<T> type) {
        return late.map(Late::row, type).name("late rows");
    }

    /** Internal. */
    public static <T> TypeInformation<Late<T>> type(TypeSerializer<T> rows) {
        return new SerializedType<>(Late.class, new Serializer<>(rows));
    }

    private static final class Serializer<T> extends NestingSerializer<Late<T>> {
        private static final long serialVersionUID = 1L;

        private final TypeSerializer<T> rows;

        Serializer(TypeSerializer<T> rows) {
            super(SerializerId.LATE, rows);
            this.rows = rows;
        }

        @Override
        public void serialize(Late<T> late, DataOutputView out) throws IOException {
            rows.serialize(late.row(), out);
            Wire.writeTimestamp(late.watermark(), out);
        }

        @Override
        public Late<T> deserialize(DataInputView in) throws IOException {
            return new Late<>(rows.deserialize(in), Wire.readTimestamp(in));
        }
    }
}
