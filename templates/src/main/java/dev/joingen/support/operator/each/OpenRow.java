package dev.joingen.support.operator.each;

import dev.joingen.support.serial.NestingSerializer;
import dev.joingen.support.serial.SerializerId;
import dev.joingen.support.serial.Wire;
import dev.joingen.support.time.Timed;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** A left row that can still find partners, with the accumulator of those that it has found. That is null until the first. */
final class OpenRow<L extends Timed, A> implements Timed {
    final L row;

    @Nullable
    A accumulator;

    OpenRow(L row, @Nullable A accumulator) {
        this.row = row;
        this.accumulator = accumulator;
    }

    @Override
    public long time() {
        return row.time();
    }

    static final class Serializer<L extends Timed, A> extends NestingSerializer<OpenRow<L, A>> {
        private static final long serialVersionUID = 1L;

        private final TypeSerializer<L> rows;
        private final TypeSerializer<A> accumulators;

        Serializer(TypeSerializer<L> rows, TypeSerializer<A> accumulators) {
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
