package dev.joingen.support.operator;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.StateFormat;
import dev.joingen.support.state.log.BlockPool;
import dev.joingen.support.state.log.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.InternalTimeServiceManager;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * An operator that keeps its data in stores, which set Flink's current key themselves. A row with a NULL key has none. This class gives the
 * stores their memory, and has them write keyed state at each checkpoint.
 */
public abstract class SelfKeyedOperator<O> extends AbstractStreamOperator<O> {
    private static final long serialVersionUID = 1L;

    /** A number has the restored checkpoint's id above these bits. */
    private static final int BITS_OF_A_RUN = 36;

    private final @Nullable BufferSize bufferSize;
    private transient @Nullable BlockPool blocks;
    private transient List<Store> stores;
    private transient boolean restoresRelease;
    private transient long lastNumber;

    /** An operator without stores has no buffer. */
    protected SelfKeyedOperator(@Nullable BufferSize bufferSize) {
        this.bufferSize = bufferSize;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        stores = new ArrayList<>();
        restoresRelease = StateFormat.restoresRelease(context);
        lastNumber = context.getRestoredCheckpointId().orElse(0) << BITS_OF_A_RUN;
    }

    /** Whether it goes on from the state of an earlier release, which must then be moved into today's stores. */
    public final boolean restoresRelease() {
        return restoresRelease;
    }

    /** Keeps so many quarters of the buffer for decoded objects, and returns that in bytes. It must come before {@link #blocks}. */
    protected final long setAsideForObjects(int quarters) {
        long bytes = requireNonNull(bufferSize).bytes(this);
        long forObjects = bufferSize.partForObjects(bytes, quarters);
        blocks = BlockPool.of(this, bytes - forObjects);
        return forObjects;
    }

    /** The memory of the operator's logs and tables. */
    public final BlockPool blocks() {
        if (blocks == null) {
            setAsideForObjects(0);
        }
        return requireNonNull(blocks);
    }

    /** Flink's timers, which a release's state has too. */
    public final InternalTimeServiceManager<?> timers() {
        return getTimeServiceManager().orElseThrow();
    }

    /** Has the store write keyed state at each checkpoint. */
    public final <S extends Store> S checkpointed(S store) {
        stores.add(store);
        return store;
    }

    /** A number that is greater than all before it, and than any in the restored state, from any subtask. */
    public final long nextNumber() {
        return ++lastNumber;
    }

    /** Makes the number the metric {@code bufferedRows}. */
    protected final void reportHeldRows(LongSupplier rows) {
        getMetricGroup().addGroup("joingen").gauge("bufferedRows", rows::getAsLong);
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        for (Store store : stores) {
            store.snapshot();
        }
    }

    @Override
    public void close() throws Exception {
        IOUtils.closeAll(super::close, blocks);
    }

    @Override
    @SuppressWarnings("rawtypes")
    public final void setKeyContextElement1(StreamRecord record) {}

    @Override
    @SuppressWarnings("rawtypes")
    public final void setKeyContextElement2(StreamRecord record) {}

    @Override
    public final boolean hasKeyContext1() {
        return false;
    }

    @Override
    public final boolean hasKeyContext2() {
        return false;
    }
}
