package dev.joingen.support.changing;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.join.SelfKeyedOperator;
import dev.joingen.support.serial.Footprint;
import dev.joingen.support.serial.RowSerializer;
import dev.joingen.support.state.BufferSize;
import java.util.Objects;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/**
 * Makes an input's changes exact, keyed by their id. It keeps each primary key's row, to take it back from its join key when
 * it is replaced or deleted. Without a primary key it counts copies, to drop the deletion of a row that is not there.
 */
final class Tracker<K, S> extends SelfKeyedOperator<Delta<K, S>>
        implements OneInputStreamOperator<Delta<K, S>, Delta<K, S>> {
    private static final long serialVersionUID = 1L;
    private static final int KEYED_BYTES = 48;

    private final String input;
    private final Keep keep;
    private final boolean joinHasRows;
    private final TypeSerializer<K> keys;
    private final RowSerializer<S> rows;
    private final @Nullable MemorySize bufferSize;
    private transient boolean restored;
    private transient @Nullable Expiry expiry;
    private transient KeyRows<String, Delta<K, S>> current;
    private transient StreamRecord<Delta<K, S>> record;

    Tracker(
            String input,
            Keep keep,
            boolean joinHasRows,
            TypeSerializer<K> keys,
            RowSerializer<S> rows,
            @Nullable MemorySize bufferSize) {
        this.joinHasRows = joinHasRows;
        this.input = input;
        this.keep = keep;
        this.keys = keys;
        this.rows = rows;
        this.bufferSize = bufferSize;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        restored = context.isRestored();
    }

    @Override
    public void open() throws Exception {
        super.open();
        record = new StreamRecord<>(null);
        // A join that has the rows counts them itself.
        expiry = joinHasRows
                ? null
                : Expiry.of(
                        keep,
                        "tracked",
                        input,
                        getRuntimeContext(),
                        getOperatorStateBackend(),
                        keep.now(getProcessingTimeService()),
                        expired -> {});
        current = new KeyRows<>(
                this,
                "tracked",
                new Keep(Keep.Layout.ONE_ROW, keep.ttl()),
                Delta.serializer(keys, rows),
                kept -> KEYED_BYTES
                        + Footprint.ofKey(kept.key())
                        + (kept.after() == null ? 0 : rows.footprint(kept.after())),
                BufferSize.bytes(bufferSize, this) / 2,
                restored);
    }

    @Override
    public void processElement(StreamRecord<Delta<K, S>> element) throws Exception {
        Delta<K, S> next = element.getValue();
        Group<String, Delta<K, S>> group = current.of(next.id());
        long now = keep.now(getProcessingTimeService());
        Stored<Delta<K, S>> entry = current.get(group, "");
        Stored<Delta<K, S>> old = entry != null && keep.isAlive(entry, now) ? entry : null;
        int copies =
                keep.layout() == Keep.Layout.COUNTED ? count(old, next) : replace(old == null ? null : old.row(), next);
        Stored<Delta<K, S>> updated = copies > 0 ? new Stored<>(kept(next), copies, 0, now) : null;
        if (!Objects.equals(updated, entry)) {
            current.put(group, "", updated);
        }
        if (expiry != null) {
            expiry.replace(old, updated, now);
        }
        current.trim();
    }

    /** The row itself is needed only to take it back from a join that does not have it. */
    private Delta<K, S> kept(Delta<K, S> next) {
        boolean needed = keep.layout() != Keep.Layout.COUNTED && (!joinHasRows || next.key() == null);
        return new Delta<>(next.key(), "", null, needed ? next.after() : null);
    }

    private int count(@Nullable Stored<Delta<K, S>> old, Delta<K, S> next) {
        int copies = (old == null ? 0 : old.copies()) + (next.after() != null ? 1 : -1);
        if (copies >= 0) {
            output.collect(record.replace(new Delta<>(next.key(), "", next.before(), next.after())));
        }
        return copies;
    }

    private int replace(@Nullable Delta<K, S> old, Delta<K, S> next) {
        boolean stays = old != null && next.after() != null && Objects.equals(old.key(), next.key());
        if (old != null && !stays) {
            output.collect(record.replace(new Delta<>(old.key(), next.id(), old.after(), null)));
        }
        if (next.after() == null) {
            return 0;
        }
        output.collect(record.replace(
                new Delta<>(next.key(), next.id(), stays ? requireNonNull(old).after() : null, next.after())));
        return 1;
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        current.snapshot();
        if (expiry != null) {
            expiry.snapshot(keep.now(getProcessingTimeService()));
        }
    }
}
