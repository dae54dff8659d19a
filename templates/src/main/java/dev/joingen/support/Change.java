package dev.joingen.support;

import dev.joingen.support.flink.Wiring;
import dev.joingen.support.serial.NestingSerializer;
import dev.joingen.support.serial.SerializedType;
import dev.joingen.support.serial.SerializerId;
import dev.joingen.support.serial.Wire;
import java.io.IOException;
import java.time.Instant;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * An entry of a changelog: a row that is added, or taken back.
 *
 * @param at when a deletion happened, if that is known; a temporal join otherwise takes the row's own time
 */
public record Change<T>(RowKind kind, T row, @Nullable Instant at) {
    public Change(RowKind kind, T row) {
        this(kind, row, null);
    }

    /** With a primary key, it replaces the row that has that key. */
    public static <T> Change<T> insert(T row) {
        return new Change<>(RowKind.INSERT, row);
    }

    /** With a primary key, only that part of the row counts. */
    public static <T> Change<T> delete(T row) {
        return new Change<>(RowKind.DELETE, row);
    }

    /** Each row as an insert, in the same order. */
    public static <T> DataStream<Change<T>> inserts(DataStream<T> rows) {
        TypeSerializer<T> serializer =
                rows.getType().createSerializer(rows.getExecutionConfig().getSerializerConfig());
        DataStream<Change<T>> changes =
                rows.map(Change::insert, type(serializer)).name("as inserts");
        Wiring.followParallelism(changes, rows);
        return changes;
    }

    /** The type of the changes to a generated record, given its {@code TYPE}. Flink cannot find it by itself. */
    public static <T> TypeInformation<Change<T>> typeOf(TypeInformation<T> rows) {
        return type(rows.createSerializer(new ExecutionConfig().getSerializerConfig()));
    }

    public static <T> TypeInformation<Change<T>> type(TypeSerializer<T> rows) {
        return new SerializedType<>(Change.class, serializer(rows));
    }

    public static <T> TypeSerializer<Change<T>> serializer(TypeSerializer<T> rows) {
        return new Serializer<>(rows);
    }

    /** Whether the row is added, and not taken back. */
    public boolean adds() {
        return kind == RowKind.INSERT || kind == RowKind.UPDATE_AFTER;
    }

    private static final class Serializer<T> extends NestingSerializer<Change<T>> {
        private static final long serialVersionUID = 1L;

        private final TypeSerializer<T> rows;

        Serializer(TypeSerializer<T> rows) {
            super(SerializerId.CHANGE, rows);
            this.rows = rows;
        }

        @Override
        public void serialize(Change<T> change, DataOutputView out) throws IOException {
            out.writeByte(change.kind().toByteValue());
            rows.serialize(change.row(), out);
            Wire.writeNullable(change.at(), out, Wire::writeTimestamp);
        }

        @Override
        public Change<T> deserialize(DataInputView in) throws IOException {
            return new Change<>(
                    RowKind.fromByteValue(in.readByte()),
                    rows.deserialize(in),
                    Wire.readNullable(in, Wire::readTimestamp));
        }
    }
}
