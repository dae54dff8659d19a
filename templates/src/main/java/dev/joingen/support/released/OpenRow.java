package dev.joingen.support.released;

import dev.joingen.support.serial.NestingSerializer;
import dev.joingen.support.serial.SerializerId;
import dev.joingen.support.serial.Wire;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** In state format 2, a left row of an interval join with {@code each}. Its accumulator is null until it has a partner. */
public record OpenRow<L, A>(L row, @Nullable A accumulator) {
    public static final class Serializer<L, A> extends NestingSerializer<OpenRow<L, A>> {
        private static final long serialVersionUID = 1L;

        private final TypeSerializer<L> rows;
        private final TypeSerializer<A> accumulators;

        public Serializer(TypeSerializer<L> rows, TypeSerializer<A> accumulators) {
            super(SerializerId.OPEN_ROW, rows, accumulators);
            this.rows = rows;
            this.accumulators = accumulators;
        }

        @Override
        public void serialize(OpenRow<L, A> open, DataOutputView out) throws IOException {
            rows.serialize(open.row, out);
            Wire.writeNullable(open.accumulator, out, accumulators::serialize);
        }

        @Override
        public OpenRow<L, A> deserialize(DataInputView in) throws IOException {
            return new OpenRow<>(rows.deserialize(in), Wire.readNullable(in, accumulators::deserialize));
        }
    }
}
