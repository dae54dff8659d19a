package dev.joingen.support.operator.upsert;

import dev.joingen.support.Change;
import dev.joingen.support.connector.HeldBackRows;
import dev.joingen.support.released.ReleasedUpserts;
import dev.joingen.support.state.StateFormat;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.flink.api.common.state.StateTtlConfig;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.ListSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.common.typeutils.base.MapSerializer;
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
 * nor so taken back. A key is therefore written only once a checkpoint is complete, and as it was at that checkpoint's barrier, which never
 * falls between the two halves of an update. A timer for each changed key has the checkpoint's number in the high half of its time. The low half
 * counts up, so that keys are written in the order in which they changed.
 */
final class UpsertMaterializer<T> extends AbstractStreamOperator<Change<T>>
        implements OneInputStreamOperator<Change<T>, Change<T>>, Triggerable<String, VoidNamespace>, BoundedOneInput {
    private static final long serialVersionUID = 1L;

    private final String role;
    private final TypeSerializer<T> serializer;
    private final @Nullable Duration ttl;
    private final boolean transactional;
    private final boolean eachAtOnce;
    private transient ValueState<List<T>> rows;

    /** What the key has had at each barrier that is not written yet, by the checkpoint's number. */
    private transient ValueState<Map<Long, Change<T>>> pending;

    private transient HeldBackRows<T> hidden;
    private transient InternalTimerService<VoidNamespace> changed;
    private transient long nextCheckpoint;
    private transient int changedKeys;
    private transient long released;
    private transient boolean restoresRelease;

    UpsertMaterializer(
            String role,
            TypeSerializer<T> serializer,
            @Nullable Duration ttl,
            boolean transactional,
            boolean eachAtOnce) {
        this.role = role;
        this.eachAtOnce = eachAtOnce;
        this.serializer = serializer;
        this.ttl = ttl;
        this.transactional = transactional;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        restoresRelease = StateFormat.restoresRelease(context);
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
        pending = getRuntimeContext()
                .getState(new ValueStateDescriptor<>(
                        "pending", new MapSerializer<>(LongSerializer.INSTANCE, Change.serializer(serializer))));
        changed = getInternalTimerService("changed", VoidNamespaceSerializer.INSTANCE, this);
        hidden = new HeldBackRows<>(getRuntimeContext(), role, "a newer one has the same primary_key");
        if (restoresRelease) {
            ReleasedUpserts.move(
                    getRuntimeContext(),
                    changed,
                    serializer,
                    change -> pending.update(new HashMap<>(Map.of(0L, change))));
        }
    }

    @Override
    public void processElement(StreamRecord<Change<T>> record) throws IOException {
        Change<T> change = record.getValue();
        List<T> live = new ArrayList<>(Objects.requireNonNullElse(rows.value(), List.of()));
        if (change.adds()) {
            if (!live.isEmpty()) {
                hidden.hold(live.get(live.size() - 1));
            }
            live.add(change.row());
        } else {
            int index = live.indexOf(change.row());
            if (index >= 0) {
                if (live.size() > 1) {
                    hidden.release(live.get(Math.min(index, live.size() - 2)));
                }
                live.remove(index);
            }
        }
        rows.update(live.isEmpty() ? null : live);
        Change<T> latest = live.isEmpty()
                ? Change.delete(change.row())
                : new Change<>(RowKind.UPDATE_AFTER, live.get(live.size() - 1));
        // The first half of an update waits even so. Its second half mostly has the same key, which must not be deleted
        // in between.
        if (eachAtOnce && change.kind() != RowKind.UPDATE_BEFORE) {
            pending.clear();
            output.collect(new StreamRecord<>(latest));
            return;
        }
        Map<Long, Change<T>> atBarriers = Objects.requireNonNullElseGet(pending.value(), () -> new HashMap<>(2));
        if (atBarriers.put(nextCheckpoint, latest) == null) {
            changed.registerEventTimeTimer(
                    VoidNamespace.INSTANCE, (nextCheckpoint << Integer.SIZE) | Integer.toUnsignedLong(changedKeys++));
        }
        pending.update(atBarriers);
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
        changedKeys = 0;
        hidden.report();
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) throws Exception {
        super.notifyCheckpointComplete(checkpoint);
        release(checkpoint);
    }

    /** The final rows are the same however the inputs interleave. */
    @Override
    public void endInput() throws Exception {
        release(nextCheckpoint);
        hidden.report();
    }

    private void release(long checkpoint) throws Exception {
        released = checkpoint;
        getTimeServiceManager().orElseThrow().advanceWatermark(new Watermark(((checkpoint + 1) << Integer.SIZE) - 1));
    }

    @Override
    public void onEventTime(InternalTimer<String, VoidNamespace> timer) throws IOException {
        Map<Long, Change<T>> atBarriers = pending.value();
        if (atBarriers != null) {
            NavigableMap<Long, Change<T>> all = new TreeMap<>(atBarriers);
            Map.Entry<Long, Change<T>> due = all.floorEntry(released);
            if (due != null) {
                pending.update(all.lastKey() <= released ? null : new HashMap<>(all.tailMap(released, false)));
                output.collect(new StreamRecord<>(due.getValue()));
            }
        }
    }

    @Override
    public void onProcessingTime(InternalTimer<String, VoidNamespace> timer) {
        throw new IllegalStateException("no processing-time timer is set");
    }
}
