package dev.joingen.support.operator.unbounded;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.Change;
import dev.joingen.support.input.Input;
import dev.joingen.support.operator.JoinSide;
import dev.joingen.support.operator.OperatorNames;
import dev.joingen.support.operator.SelfKeyedOperator;
import dev.joingen.support.operator.changelog.Delta;
import dev.joingen.support.operator.changelog.Deltas;
import dev.joingen.support.operator.changelog.ExpiryCounter;
import dev.joingen.support.operator.changelog.RetentionPolicy;
import dev.joingen.support.operator.changelog.StoredRow;
import dev.joingen.support.serial.RowSerializer;
import dev.joingen.support.state.BufferSize;
import java.util.Objects;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/**
 * Makes an input's changes exact, keyed by their id. It keeps each primary key's row, to take it back from its join key when
 * it is replaced or deleted. Without a primary key it counts copies, to drop the deletion of a row that is not there.
 */
public final class ChangelogNormalizer<K, S> extends SelfKeyedOperator<Delta<K, S>>
        implements OneInputStreamOperator<Delta<K, S>, Delta<K, S>> {
    private static final long serialVersionUID = 1L;

    private final String input;
    private final RetentionPolicy retention;
    private final boolean joinHasRows;
    private final TypeSerializer<K> keys;
    private final RowSerializer<S> rows;

    private transient @Nullable ExpiryCounter expiry;
    private transient RowStore<String, Delta<K, S>> current;
    private transient StreamRecord<Delta<K, S>> record;

    ChangelogNormalizer(
            String input,
            RetentionPolicy retention,
            boolean joinHasRows,
            TypeSerializer<K> keys,
            RowSerializer<S> rows,
            BufferSize bufferSize) {
        super(bufferSize);
        this.joinHasRows = joinHasRows;
        this.input = input;
        this.retention = retention;
        this.keys = keys;
        this.rows = rows;
    }

    /**
     * An input's changes as those of a join's side. Unless the layout is {@code ONE_ROW}, they are exact: a retraction
     * names the row that goes, and that row came before.
     *
     * @param joinHasRows whether the join can find a stored row by its id, so that a retraction need not bring it
     */
    public static <I, K, S> DataStream<Delta<K, S>> exact(
            OperatorNames place,
            TypeSerializer<K> keys,
            DataStream<Change<I>> changes,
            JoinSide<I, K, S> side,
            RetentionPolicy retention,
            boolean joinHasRows,
            String position) {
        DataStream<Delta<K, S>> deltas = Deltas.of(place, keys, changes, side, retention, joinHasRows, position);
        if (!side.has(Input.Trait.CHANGES) || retention.layout() == RetentionPolicy.Layout.ONE_ROW) {
            return deltas;
        }
        DataStream<Delta<K, S>> exact = deltas.keyBy(Delta::id, Types.STRING)
                .transform(
                        "track",
                        deltas.getType(),
                        new ChangelogNormalizer<>(
                                side.name(),
                                retention,
                                joinHasRows,
                                keys,
                                side.keptSerializer(),
                                BufferSize.claim(place.environment())));
        return place.named(exact, position + ".rows", "track " + side.name());
    }

    @Override
    public void open() throws Exception {
        super.open();
        record = new StreamRecord<>(null);
        // A join that has the rows counts them itself.
        expiry = joinHasRows
                ? null
                : ExpiryCounter.of(
                        retention,
                        "tracked",
                        input,
                        getRuntimeContext(),
                        getOperatorStateBackend(),
                        retention.now(getProcessingTimeService()),
                        expired -> {});

        current = new RowStore<>(
                this,
                "tracked",
                new RetentionPolicy(RetentionPolicy.Layout.ONE_ROW, retention.ttl()),
                Delta.serializer(keys, rows));
    }

    @Override
    public void processElement(StreamRecord<Delta<K, S>> element) throws Exception {
        Delta<K, S> next = element.getValue();
        long now = current.advanceClock();
        StoredRow<Delta<K, S>> old = current.get(next.id(), "");
        int copies = retention.layout() == RetentionPolicy.Layout.COUNTED
                ? count(old, next)
                : replace(old == null ? null : old.row(), next);
        StoredRow<Delta<K, S>> updated = copies > 0 ? new StoredRow<>(kept(next), copies, 0, now) : null;
        if (!Objects.equals(updated, old)) {
            current.put(next.id(), "", updated);
        }
        if (expiry != null) {
            expiry.replace(old, updated, now);
        }
    }

    /** The row itself is needed only to take it back from a join that does not have it. */
    private Delta<K, S> kept(Delta<K, S> next) {
        boolean needed = retention.layout() != RetentionPolicy.Layout.COUNTED && (!joinHasRows || next.key() == null);
        return new Delta<>(next.key(), "", null, needed ? next.after() : null);
    }

    private int count(@Nullable StoredRow<Delta<K, S>> old, Delta<K, S> next) {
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

        if (expiry != null) {
            expiry.snapshot(retention.now(getProcessingTimeService()));
        }
    }
}
