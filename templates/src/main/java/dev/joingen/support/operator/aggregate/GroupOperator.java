package dev.joingen.support.operator.aggregate;

import dev.joingen.support.operator.Keyed;
import dev.joingen.support.operator.SelfKeyedOperator;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.HeldRowsGauge;
import dev.joingen.support.state.cell.Cell;
import dev.joingen.support.state.cell.CellStore;
import dev.joingen.support.state.cell.Measured;
import dev.joingen.support.state.log.BlockPool;
import java.util.Objects;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * What the operators that merge a group's partials share: the store, its timers and its checkpoints. They use the joins' store, with
 * partials in the place of left rows, so a group that stays in the buffer is never serialized, but for checkpoints.
 */
abstract class GroupOperator<K, A, O, T> extends SelfKeyedOperator<T>
        implements OneInputStreamOperator<Keyed<K, Partial<A>>, T>, Triggerable<K, Long> {
    private static final long serialVersionUID = 1L;

    /** One accumulator is charged at most this part of the buffer. A larger one would be evicted and read again for every partial. */
    private static final int LARGEST_SHARE = 8;

    final String name;
    final Fold<?, K, A, O> fold;
    private final BufferSize bufferSize;

    transient CellStore<K, Partial<A>, Partial<A>> store;

    /** The time up to which timers have fired. */
    transient long reached;

    private transient Measured<Partial<A>> measured;
    private transient HeldRowsGauge held;

    private transient Counter out;
    private transient StreamRecord<T> record;

    GroupOperator(String name, Fold<?, K, A, O> fold, BufferSize bufferSize) {
        this.name = name;
        this.fold = fold;
        this.bufferSize = bufferSize;
    }

    abstract void add(K key, Partial<A> partial) throws Exception;

    /** Lets a subclass open stores of its own. Returns the part of the heap for objects that they take. */
    long openOwnStores(long bytes, BlockPool blocks) throws Exception {
        return 0;
    }

    /** Emits all that is final in the cell by now, and then schedules or deletes it. */
    abstract void wake(Cell<K, Partial<A>, Partial<A>> cell) throws Exception;

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        held = new HeldRowsGauge(context, getMetricGroup());
    }

    @Override
    public void open() throws Exception {
        super.open();
        long bytes = bufferSize.bytes(this);
        long forObjects = bufferSize.partForCells(bytes);
        reached = Long.MIN_VALUE;
        record = new StreamRecord<>(null);
        BlockPool blocks = closedWithOperator(BlockPool.of(this, bytes - forObjects));
        long forCells = forObjects - openOwnStores(forObjects, blocks);
        measured = Partial.measured(fold, forCells / LARGEST_SHARE);
        store = new CellStore<>(
                this,
                getInternalTimerService("due", LongSerializer.INSTANCE, this),
                measured,
                measured,
                forCells,
                blocks,
                held,
                restoresRelease());
        out = getMetricGroup().addGroup("joingen").addGroup(name).counter("out");
    }

    @Override
    public final void processElement(StreamRecord<Keyed<K, Partial<A>>> element) throws Exception {
        add(Objects.requireNonNull(element.getValue().key()), element.getValue().row());
        store.trim();
    }

    final long footprint(Partial<A> partial) {
        return measured.footprint(partial);
    }

    /** Merges a partial into one of the cell's, which must not be saved. */
    final void merge(Cell<K, Partial<A>, Partial<A>> cell, Partial<A> own, Partial<A> more) {
        long before = measured.footprint(own);
        own.merge(more, fold);
        store.grow(cell, measured.footprint(own) - before);
    }

    final void emit(T result, long time) {
        out.inc();
        output.collect(record.replace(result, time));
    }

    /** Wakes the cells that are due by this time. */
    final void reach(long time) throws Exception {
        reached = Math.max(reached, time);
        wakeDue(Long.MAX_VALUE);
    }

    /** Wakes the cells that are due, until they have had about so many partials. Returns whether none is left. */
    final boolean wakeDue(long mostPartials) throws Exception {
        return store.wakeDue(reached, mostPartials, getTimeServiceManager().orElseThrow(), this::wake);
    }

    @Override
    public final void onEventTime(InternalTimer<K, Long> timer) throws Exception {
        store.onTimer(timer, reached, this::wake);
    }

    @Override
    public final void onProcessingTime(InternalTimer<K, Long> timer) {
        throw new IllegalStateException("no processing-time timer is set");
    }

    /** The operators before this one keep the watermarks. */
    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        store.snapshot();
        super.snapshotState(context);
        held.save();
    }
}
