package dev.joingen.support.operator.dedupe;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.input.Input;
import dev.joingen.support.input.RowChecks;
import dev.joingen.support.operator.Keyed;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.base.ListSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;

/** Numbers rows as they arrive, and puts those of one key and time back into that order after a shuffle by something else. */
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

    /** All rows of a time come before the watermark that reaches it. */
    static final class Restoring<I> extends KeyedProcessFunction<String, Keyed<Long, I>, I> {
        private static final long serialVersionUID = 1L;

        private final Input<I> input;
        private transient MapState<Long, List<Keyed<Long, I>>> waiting;

        Restoring(Input<I> input) {
            this.input = input;
        }

        @Override
        public void open(OpenContext context) {
            waiting = getRuntimeContext()
                    .getMapState(new MapStateDescriptor<>(
                            "waiting",
                            LongSerializer.INSTANCE,
                            new ListSerializer<>(Keyed.serializer(LongSerializer.INSTANCE, input.serializer()))));
        }

        @Override
        public void processElement(Keyed<Long, I> row, Context context, Collector<I> out) throws Exception {
            long time = RowChecks.timestamp(input.time(row.row()));
            List<Keyed<Long, I>> rows = new ArrayList<>(Objects.requireNonNullElse(waiting.get(time), List.of()));
            rows.add(row);
            waiting.put(time, rows);
            context.timerService().registerEventTimeTimer(time);
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<I> out) throws Exception {
            waiting.get(time).stream()
                    .sorted(Comparator.comparing(row -> requireNonNull(row.key())))
                    .forEach(row -> out.collect(row.row()));
            waiting.remove(time);
        }
    }
}
