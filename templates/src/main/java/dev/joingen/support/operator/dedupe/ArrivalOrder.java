package dev.joingen.support.operator.dedupe;

import dev.joingen.support.input.Input;
import dev.joingen.support.operator.Keyed;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.base.LongSerializer;

/** Numbers rows as they arrive, so that a {@code ReorderOperator} can put them back into that order after a shuffle by something else. */
final class ArrivalOrder {
    private ArrivalOrder() {}

    static <I> TypeInformation<Keyed<Long, I>> type(Input<I> input) {
        return Keyed.type(LongSerializer.INSTANCE, input.serializer());
    }

    /** The numbers follow the wall clock, so that they go on growing after a restart. */
    static final class Numbering<I> implements MapFunction<I, Keyed<Long, I>> {
        private static final long serialVersionUID = 1L;
        private static final int BITS_FOR_A_MILLISECOND = 20;

        private long last;

        @Override
        public Keyed<Long, I> map(I row) {
            last = Math.max(last + 1, System.currentTimeMillis() << BITS_FOR_A_MILLISECOND);
            return new Keyed<>(last, row);
        }
    }
}
