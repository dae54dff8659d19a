package dev.joingen.support.operator.aggregate;

import dev.joingen.support.serial.NestingSerializer;
import dev.joingen.support.serial.SerializerId;
import dev.joingen.support.serial.Wire;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** The accumulator of some of a group's rows, all of one slice of time. Merging a group's partials gives the whole. */
final class Partial<A> {

    final long slice;
    final A accumulator;

    /** The times of the earliest and the latest row. */
    long first;

    long last;

    /** The slice is named by its first millisecond. */
    Partial(long slice, long first, long last, A accumulator) {
        this.slice = slice;
        this.first = first;
        this.last = last;
        this.accumulator = accumulator;
    }

    static final class Serializer<A> extends NestingSerializer<Partial<A>> {
        private static final long serialVersionUID = 1L;

        private final TypeSerializer<A> accumulators;

        Serializer(TypeSerializer<A> accumulators) {
            super(SerializerId.PARTIAL, accumulators);
            this.accumulators = accumulators;
        }

        @Override
        public void serialize(Partial<A> partial, DataOutputView out) throws IOException {
            Wire.writeSigned(partial.slice, out);
            Wire.writeSigned(partial.first - partial.slice, out);
            Wire.writeSigned(partial.last - partial.first, out);
            accumulators.serialize(partial.accumulator, out);
        }

        @Override
        public Partial<A> deserialize(DataInputView in) throws IOException {
            long slice = Wire.readSigned(in);
            long first = slice + Wire.readSigned(in);
            return new Partial<>(slice, first, first + Wire.readSigned(in), accumulators.deserialize(in));
        }
    }
}
