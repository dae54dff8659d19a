package dev.joingen.support.operator.lookup;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.operator.HeldRowsGauge;
import dev.joingen.support.operator.Keyed;
import dev.joingen.support.operator.SelfKeyedOperator;
import dev.joingen.support.operator.SlicedWork;
import dev.joingen.support.operator.Stamped;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.changelog.Delta;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.log.Timeline;
import java.util.List;
import org.apache.flink.api.common.state.BroadcastState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.BooleanSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.jspecify.annotations.Nullable;

/**
 * Looks left rows up in a table that the second input fills. Until the table is loaded they wait in a log, and so does their watermark. The
 * operator reads both inputs meanwhile, since a checkpoint's barrier would otherwise not reach it.
 *
 * @param <W> the key of its keyed state
 */
abstract class TableFirstLookup<W, K, L, R> extends SelfKeyedOperator<LookupResult<K, L, R>>
        implements TwoInputStreamOperator<Delta<K, L>, Delta<K, R>, LookupResult<K, L, R>> {
    private static final long serialVersionUID = 1L;
    private static final String LOADED = "loaded";

    private static final long ROWS_OF_A_SLICE = 100_000;

    final Step<?, ?, K, L, R, ?> step;
    final TypeSerializer<K> keys;

    private transient BroadcastState<String, Boolean> progress;
    transient HeldRowsGauge held;

    /** A row's number in the order of arrival stands for its time, and its record's timestamp is kept beside it. */
    private transient Timeline<W, Stamped<Keyed<Long, Delta<K, L>>>> waiting;

    private transient SlicedWork release;
    private transient boolean isJoining;
    private transient @Nullable Watermark heldBack;

    TableFirstLookup(Step<?, ?, K, L, R, ?> step, TypeSerializer<K> keys, BufferSize bufferSize) {
        super(bufferSize);
        this.step = step;
        this.keys = keys;
    }

    abstract void openTable() throws Exception;

    abstract void apply(Delta<K, R> change) throws Exception;

    /** The table's rows that can match. */
    abstract List<R> find(K key, L left) throws Exception;

    /** The key under which the row waits. It must be one of this subtask's. */
    abstract W stateKey(Delta<K, L> probe);

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        held = checkpointed(new HeldRowsGauge(context, getMetricGroup()));
        progress = context.getOperatorStateStore()
                .getBroadcastState(
                        new MapStateDescriptor<>("progress", StringSerializer.INSTANCE, BooleanSerializer.INSTANCE));
    }

    @Override
    public void open() throws Exception {
        super.open();
        waiting = checkpointed(Timeline.open(
                this,
                "waiting",
                new Stamped.Serializer<>(Keyed.serializer(
                        LongSerializer.INSTANCE,
                        Delta.serializer(keys, step.left().keptSerializer()))),
                blocks()));
        held.countAlso(waiting::heldRows);
        openTable();
        release = new SlicedWork(getProcessingTimeService(), ROWS_OF_A_SLICE, this::release, this::startJoining);
        if (progress.contains(LOADED) && waiting.heldRows() == 0) {
            startJoining();
        } else if (progress.contains(LOADED)) {
            release.pause();
        }
    }

    @Override
    public void processElement1(StreamRecord<Delta<K, L>> record) throws Exception {
        Delta<K, L> probe = record.getValue();
        if (isJoining || probe.key() == null) {
            output.collect(record.replace(lookUp(probe)));
        } else {
            Long timestamp = record.hasTimestamp() ? record.getTimestamp() : null;
            waiting.add(stateKey(probe), new Stamped<>(nextNumber(), new Keyed<>(timestamp, probe)), false);
        }
    }

    private LookupResult<K, L, R> lookUp(Delta<K, L> probe) throws Exception {
        K key = probe.key();
        return new LookupResult<>(probe, key == null ? List.of() : find(key, probe.row()));
    }

    @Override
    public void processElement2(StreamRecord<Delta<K, R>> record) throws Exception {
        apply(record.getValue());
    }

    /** Before its first row, an input's watermark is a mere signal, near the least of all numbers. */
    @Override
    public void processWatermark2(Watermark mark) throws Exception {
        if (mark.getTimestamp() > Long.MIN_VALUE / 2 && !progress.contains(LOADED)) {
            progress.put(LOADED, true);
            release.start();
        }
    }

    private boolean release(long mostRows) throws Exception {
        long through = waiting.timeOfNext(mostRows);
        while (waiting.advance(through)) {
            Keyed<Long, Delta<K, L>> row = requireNonNull(waiting.row().row());
            Long timestamp = row.key();
            LookupResult<K, L, R> found = lookUp(row.row());
            output.collect(timestamp == null ? new StreamRecord<>(found) : new StreamRecord<>(found, timestamp));
        }
        waiting.expire(through, null);
        return waiting.heldRows() == 0;
    }

    /** With the table's input idle, the output has the left rows' watermark and their idleness. */
    private void startJoining() throws Exception {
        isJoining = true;
        if (heldBack != null) {
            super.processWatermark(heldBack);
        }
        processWatermarkStatus2(WatermarkStatus.IDLE);
    }

    /** The table's source may have marked itself active again, so its input is set idle once more. */
    @Override
    public void processWatermark1(Watermark mark) throws Exception {
        if (isJoining) {
            processWatermarkStatus2(WatermarkStatus.IDLE);
        }
        super.processWatermark1(mark);
    }

    @Override
    public void processWatermark(Watermark combined) throws Exception {
        if (isJoining) {
            super.processWatermark(combined);
        } else {
            heldBack = combined;
        }
    }

    @Override
    public void finish() throws Exception {
        if (!isJoining) {
            release.finish();
        }
    }
}
