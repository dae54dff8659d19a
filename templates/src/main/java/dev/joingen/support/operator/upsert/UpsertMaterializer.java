package dev.joingen.support.operator.upsert;

import dev.joingen.support.Change;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.flink.api.common.state.StateTtlConfig;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.ListSerializer;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * Reduces a changelog to what each primary key has in the end.
 *
 * <p>A row's retraction and its successor can come from different subtasks in either order, so a key keeps all its rows
 * that have not been taken back, and shows the newest.
 *
 * <p>After a restart the inputs may interleave otherwise, and a row that was written before it may never be made again,
 * nor so taken back. A key is therefore written only once a complete checkpoint knows that it has changed. Timers say
 * which keys have, and their time is the number of that checkpoint.
 */
final class UpsertMaterializer<T> extends AbstractStreamOperator<Change<T>>
        implements OneInputStreamOperator<Change<T>, Change<T>>, Triggerable<String, VoidNamespace>, BoundedOneInput {
    private static final long serialVersionUID = 1L;

    private final TypeSerializer<T> serializer;
    private final @Nullable Duration ttl;
    private final boolean transactional;
    private final boolean eachAtOnce;
    private transient ValueState<List<T>> rows;
    private transient ValueState<Change<T>> unwritten;
    private transient InternalTimerService<VoidNamespace> changed;
    private transient long nextCheckpoint;

    UpsertMaterializer(
            TypeSerializer<T> serializer, @Nullable Duration ttl, boolean transactional, boolean eachAtOnce) {
        this.eachAtOnce = eachAtOnce;
        this.serializer = serializer;
        this.ttl = ttl;
        this.transactional = transactional;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        nextCheckpoint = context.getRestoredCheckpointId().orElse(0) + 1;
    }

    @Override
    public void open() throws Exception {
        super.open();
        ValueStateDescriptor<List<T>> live = new ValueStateDescriptor<>("rows", new ListSerializer<>(serializer));
        if (ttl != null) {
            live.enableTimeToLive(StateTtlConfig.newBuilder(ttl).build());
        }
        rows = getRuntimeContext().getState(live);
        unwritten =
                getRuntimeContext().getState(new ValueStateDescriptor<>("unwritten", Change.serializer(serializer)));
        changed = getInternalTimerService("changed", VoidNamespaceSerializer.INSTANCE, this);
    }

    @Override
    public void processElement(StreamRecord<Change<T>> record) throws IOException {
        Change<T> change = record.getValue();
        List<T> live = new ArrayList<>(Objects.requireNonNullElse(rows.value(), List.of()));
        if (change.adds()) {
            live.add(change.row());
        } else {
            live.remove(change.row());
        }
        rows.update(live.isEmpty() ? null : live);
        Change<T> latest = live.isEmpty()
                ? Change.delete(change.row())
                : new Change<>(RowKind.UPDATE_AFTER, live.get(live.size() - 1));
        // The first half of an update waits even so. Its second half mostly has the same key, which must not be deleted
        // in between.
        if (eachAtOnce && change.kind() != RowKind.UPDATE_BEFORE) {
            unwritten.clear();
            output.collect(new StreamRecord<>(latest));
            return;
        }
        unwritten.update(latest);
        changed.registerEventTimeTimer(VoidNamespace.INSTANCE, nextCheckpoint);
    }

    /** Event time must not fire the timers. */
    @Override
    public void processWatermark(Watermark mark) {}

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) throws Exception {
        if (transactional) {
            release(checkpoint);
        }
        nextCheckpoint = checkpoint + 1;
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) throws Exception {
        super.notifyCheckpointComplete(checkpoint);
        release(checkpoint);
    }

    /** The final rows are the same however the inputs interleave. */
    @Override
    public void endInput() throws Exception {
        release(Long.MAX_VALUE);
    }

    private void release(long checkpoint) throws Exception {
        getTimeServiceManager().orElseThrow().advanceWatermark(new Watermark(checkpoint));
    }

    @Override
    public void onEventTime(InternalTimer<String, VoidNamespace> timer) throws IOException {
        Change<T> change = unwritten.value();
        if (change != null) {
            unwritten.clear();
            output.collect(new StreamRecord<>(change));
        }
    }

    @Override
    public void onProcessingTime(InternalTimer<String, VoidNamespace> timer) {
        throw new IllegalStateException("no processing-time timer is set");
    }
}
