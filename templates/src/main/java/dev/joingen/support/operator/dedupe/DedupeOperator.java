package dev.joingen.support.operator.dedupe;

import dev.joingen.support.flink.Wiring;
import dev.joingen.support.input.Deduplicated;
import dev.joingen.support.input.RowChecks;
import dev.joingen.support.input.StateKeys;
import dev.joingen.support.join.JoinOptions;
import dev.joingen.support.operator.JoinSide;
import dev.joingen.support.operator.JoinStreams;
import dev.joingen.support.operator.Keyed;
import dev.joingen.support.operator.OperatorNames;
import dev.joingen.support.time.LateRowOperator;
import dev.joingen.support.time.Timing;
import java.util.function.Function;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Drops an input's repeated rows. A row waits until the watermark reaches its time, since only then is it known that
 * no earlier copy will come. A row that arrives behind the watermark is late.
 */
public final class DedupeOperator<I> extends LateRowOperator<I, Keyed<Long, I>>
        implements Triggerable<String, VoidNamespace> {
    private static final long serialVersionUID = 1L;

    private final Deduplicated<I> rules;
    private final long within;

    private transient MapState<Long, Keyed<Long, I>> waiting;

    /** The time of the row that began the current run of repeats. */
    private transient ValueState<Long> lastKept;

    /** With {@code keep: last}, the latest row of that run. */
    private transient ValueState<Keyed<Long, I>> latest;

    private transient InternalTimerService<VoidNamespace> timers;
    private transient Counter dropped;

    private DedupeOperator(Deduplicated<I> input, boolean lateRows) {
        super(input, Timing.instants(), lateRows);
        this.rules = input;
        this.within = input.dedupeWithin().toMillis();
    }

    /** The step's name begins the operators' names and UIDs. */
    public static <I> JoinStreams<I, I, I> of(
            String step, Deduplicated<I> input, DataStream<I> rows, JoinOptions options) {
        return wire(step, input, rows, options, kept -> kept.map(Keyed::row, input.type()));
    }

    /** For a step with {@code match}, whose ties go by arrival: the rows of one join key and time come out in the order in which they came. */
    public static <I, S extends JoinSide<I, ?, ?> & Deduplicated<I>> JoinStreams<I, I, I> inArrivalOrder(
            String step, S input, DataStream<I> rows, JoinOptions options) {
        return wire(
                step,
                input,
                rows,
                options,
                kept -> kept.keyBy(one -> StateKeys.ofJoinKey(input.key(one.row())), Types.STRING)
                        .process(new ArrivalOrder.Restoring<>(input), input.type()));
    }

    private static <I> JoinStreams<I, I, I> wire(
            String step,
            Deduplicated<I> input,
            DataStream<I> rows,
            JoinOptions options,
            Function<DataStream<Keyed<Long, I>>, DataStream<I>> withoutNumbers) {
        OperatorNames place = OperatorNames.after(rows, step, options);
        DataStream<Keyed<Long, I>> numbered = rows.map(new ArrivalOrder.Numbering<>(), ArrivalOrder.type(input))
                .name(step + ": number " + input.name());
        Wiring.followParallelism(numbered, rows);
        SingleOutputStreamOperator<Keyed<Long, I>> firsts = numbered.keyBy(
                        one -> StateKeys.of(input.dedupeValues(one.row())), Types.STRING)
                .transform("dedupe", ArrivalOrder.type(input), new DedupeOperator<>(input, options.lateRows()));
        place.named(firsts, input.name() + ".dedupe", "dedupe " + input.name());
        DataStream<I> kept = withoutNumbers.apply(firsts);
        return JoinStreams.of(firsts, input, input, options)
                .withRows(place.named(kept, input.name() + ".firsts", "keep " + input.name()));
    }

    @Override
    public void open() throws Exception {
        super.open();

        waiting = getRuntimeContext()
                .getMapState(new MapStateDescriptor<>(
                        "waiting",
                        LongSerializer.INSTANCE,
                        Keyed.serializer(LongSerializer.INSTANCE, input.serializer())));
        lastKept = getRuntimeContext().getState(new ValueStateDescriptor<>("last kept", LongSerializer.INSTANCE));
        latest = getRuntimeContext()
                .getState(new ValueStateDescriptor<>(
                        "latest", Keyed.serializer(LongSerializer.INSTANCE, input.serializer())));
        timers = getInternalTimerService("due", VoidNamespaceSerializer.INSTANCE, this);
        dropped = getMetricGroup().addGroup("joingen").addGroup(input.name()).counter("duplicates");
    }

    @Override
    public void processElement(StreamRecord<Keyed<Long, I>> record) throws Exception {
        I row = record.getValue().row();
        if (!rules.entersDedupe(row) || !admits(row)) {
            return;
        }
        long time = RowChecks.timestamp(input.time(row));
        if (waiting.contains(time)) {
            dropped.inc();
            if (rules.keepsLast()) {
                waiting.put(time, record.getValue());
            }
        } else {
            waiting.put(time, record.getValue());
            timers.registerEventTimeTimer(VoidNamespace.INSTANCE, time);
        }
    }

    @Override
    public void onEventTime(InternalTimer<String, VoidNamespace> timer) throws Exception {
        long time = timer.getTimestamp();
        Keyed<Long, I> row = waiting.get(time);
        Long last = lastKept.value();
        if (row != null) {
            waiting.remove(time);
            boolean repeats = last != null && time - last <= within;
            if (repeats) {
                dropped.inc();
            } else {
                last = time;
                lastKept.update(time);
                if (within > 0) {
                    timers.registerEventTimeTimer(VoidNamespace.INSTANCE, time + within);
                }
            }
            if (rules.keepsLast()) {
                latest.update(row);
            } else if (!repeats) {
                emit(row);
            }
        }
        if (last != null && time - last >= within) {
            lastKept.clear();
            if (rules.keepsLast()) {
                emit(latest.value());
                latest.clear();
            }
        }
    }

    private void emit(Keyed<Long, I> row) {
        output.collect(new StreamRecord<>(row, RowChecks.timestamp(input.time(row.row()))));
    }

    /** The last row of a run is known only when the run is over. */
    @Override
    protected long holdBack() {
        return rules.keepsLast() ? within : 0;
    }

    @Override
    public void onProcessingTime(InternalTimer<String, VoidNamespace> timer) {
        throw new IllegalStateException("no processing-time timer is set");
    }
}
