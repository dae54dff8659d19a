package dev.joingen.support.released;

import dev.joingen.support.serial.NestingSerializer;
import dev.joingen.support.serial.SerializerId;
import dev.joingen.support.serial.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** The stored form of a {@link Chunk}. */
final class ChunkSerializer<L, R> extends NestingSerializer<Chunk<L, R>> {
    private static final long serialVersionUID = 1L;

    private final TypeSerializer<L> left;
    private final TypeSerializer<R> right;

    ChunkSerializer(TypeSerializer<L> left, TypeSerializer<R> right) {
        super(SerializerId.CHUNK, left, right);
        this.left = left;
        this.right = right;
    }

    @Override
    public void serialize(Chunk<L, R> chunk, DataOutputView out) throws IOException {
        write(chunk.left(), left, out);
        write(chunk.right(), right, out);
        out.writeBoolean(chunk.progress() != Long.MIN_VALUE);
        if (chunk.progress() != Long.MIN_VALUE) {
            out.writeLong(chunk.progress());
        }
    }

    @Override
    public Chunk<L, R> deserialize(DataInputView in) throws IOException {
        return new Chunk<>(read(left, in), read(right, in), in.readBoolean() ? in.readLong() : Long.MIN_VALUE);
    }

    private static <T> void write(Chunk.Part<T> part, TypeSerializer<T> rows, DataOutputView out) throws IOException {
        Wire.writeCount(part.rows().size(), out);
        for (T row : part.rows()) {
            rows.serialize(row, out);
        }
        Wire.writeCount(part.marks().size(), out);
        for (int mark : part.marks()) {
            // Counted back from the part's end, a mark is small and never negative.
            Wire.writeCount(part.rows().size() - mark, out);
        }
    }

    private static <T> Chunk.Part<T> read(TypeSerializer<T> serializer, DataInputView in) throws IOException {
        List<T> rows = new ArrayList<>();
        for (int i = Wire.readCount(in); i > 0; i--) {
            rows.add(serializer.deserialize(in));
        }
        List<Integer> marks = new ArrayList<>();
        for (int i = Wire.readCount(in); i > 0; i--) {
            marks.add(rows.size() - Wire.readCount(in));
        }
        return new Chunk.Part<>(rows, marks);
    }
}
