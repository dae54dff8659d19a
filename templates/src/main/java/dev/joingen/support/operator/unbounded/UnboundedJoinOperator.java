package dev.joingen.support.operator.unbounded;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.Change;
import dev.joingen.support.metrics.RowCounter;
import dev.joingen.support.operator.BusyKeyLogger;
import dev.joingen.support.operator.JoinLogic;
import dev.joingen.support.operator.JoinSide;
import dev.joingen.support.operator.JoinType;
import dev.joingen.support.operator.SelfKeyedOperator;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.changelog.Delta;
import dev.joingen.support.operator.changelog.ExpiryCounter;
import dev.joingen.support.operator.changelog.RetentionPolicy;
import dev.joingen.support.operator.changelog.StoredRow;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.FixedFields;
import dev.joingen.support.state.HeldRowsGauge;
import dev.joingen.support.state.log.BlockPool;
import java.util.Objects;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * SQL's regular join, as a changelog. Each row counts its matches. When the count leaves or reaches 0, the row's result
 * without a partner is taken back or emitted; in a semi join it is the other way round.
 */
final class UnboundedJoinOperator<K, L, R, O> extends SelfKeyedOperator<Change<O>>
        implements TwoInputStreamOperator<Delta<K, L>, Delta<K, R>, Change<O>> {
    private static final long serialVersionUID = 1L;

    private final Step<?, ?, K, L, R, O> step;
    private final RetentionPolicy keepLeft;
    private final RetentionPolicy keepRight;
    private final boolean folds;
    private final BufferSize bufferSize;

    private transient Side<L, R> left;
    private transient Side<R, L> right;
    private transient FoldedChanges<K, L> foldedLefts;
    private transient FoldedChanges<K, R> foldedRights;
    private transient RowCounter matched;
    private transient BusyKeyLogger busyKeys;
    private transient HeldRowsGauge held;
    private transient StreamRecord<Change<O>> record;

    UnboundedJoinOperator(
            Step<?, ?, K, L, R, O> step,
            RetentionPolicy keepLeft,
            RetentionPolicy keepRight,
            boolean folds,
            BufferSize bufferSize) {
        this.folds = folds;
        this.bufferSize = bufferSize;
        this.step = step;
        this.keepLeft = keepLeft;
        this.keepRight = keepRight;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        held = new HeldRowsGauge(context, getMetricGroup());
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        left.snapshot();
        right.snapshot();
        held.save();
    }

    @Override
    public void open() throws Exception {
        super.open();
        JoinLogic<K, L, R, O> logic = step.logic();
        JoinType type = step.type();
        BlockPool blocks = closedWithOperator(BlockPool.of(this, bufferSize.bytes(this)));
        record = new StreamRecord<>(null);
        matched = step.countMatched(getRuntimeContext());
        busyKeys = new BusyKeyLogger(step, getRuntimeContext());
        left = new Side<>("left", step.left(), keepLeft, type.emitsUnmatchedLeft() || type == JoinType.SEMI, blocks) {
            @Override
            boolean matches(K key, L own, R other) {
                return logic.matches(key, own, other);
            }

            @Override
            @Nullable
            O result(@Nullable K key, L own, @Nullable R other) {
                return logic.result(key, own, other, 0, 0);
            }
        };
        right = new Side<>("right", step.right(), keepRight, type.emitsUnmatchedRight(), blocks) {
            @Override
            boolean matches(K key, R own, L other) {
                return logic.matches(key, other, own);
            }

            @Override
            @Nullable
            O result(@Nullable K key, R own, @Nullable L other) {
                return logic.result(key, other, own, 0, 0);
            }
        };
        foldedLefts = new FoldedChanges<>(getProcessingTimeService(), delta -> left.apply(delta, right));
        foldedRights = new FoldedChanges<>(getProcessingTimeService(), delta -> right.apply(delta, left));
    }

    @Override
    public void processElement1(StreamRecord<Delta<K, L>> element) throws Exception {
        if (canFold(element.getValue(), keepLeft)) {
            foldedLefts.add(element.getValue());
        } else {
            left.apply(element.getValue(), right);
        }
    }

    @Override
    public void processElement2(StreamRecord<Delta<K, R>> element) throws Exception {
        if (canFold(element.getValue(), keepRight)) {
            foldedRights.add(element.getValue());
        } else {
            right.apply(element.getValue(), left);
        }
    }

    /** A change replaces the one before it only where the join has the row by its primary key. */
    private boolean canFold(Delta<K, ?> delta, RetentionPolicy retention) {
        return folds && delta.key() != null && retention.layout() != RetentionPolicy.Layout.COUNTED;
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) throws Exception {
        flush();
    }

    @Override
    public void finish() throws Exception {
        flush();
    }

    /** The right rows come first, so that a left row is not emitted alone just before its partner comes. */
    private void flush() throws Exception {
        foldedRights.flush();
        foldedLefts.flush();
    }

    private void emit(RowKind kind, @Nullable O row, int copies) {
        for (int i = 0; row != null && i < copies; i++) {
            output.collect(record.replace(new Change<>(kind, row)));
        }
    }

    /** One input, with rows of {@code S}, whose partners are of {@code T}. */
    private abstract class Side<S, T> {
        final RowStore<K, S> rows;
        private final RetentionPolicy retention;
        private final @Nullable ExpiryCounter expiry;

        /** The count of rows that are emitted alone, or null if this side's never are. */
        private final @Nullable RowCounter alone;

        /** How many partners the row that is being applied has. */
        private int partners;

        /** How many rows it has been compared with. */
        private long candidates;

        Side(String position, JoinSide<?, K, S> side, RetentionPolicy retention, boolean emitsAlone, BlockPool blocks)
                throws Exception {
            if (retention.layout() == RetentionPolicy.Layout.COUNTED) {
                FixedFields.require(getOperatorStateBackend(), position, side.name(), side.keptSerializer());
            }
            this.rows = new RowStore<>(UnboundedJoinOperator.this, position, retention, side.keptSerializer(), blocks);
            this.retention = retention;
            this.expiry = ExpiryCounter.of(
                    retention,
                    position,
                    side.name(),
                    getRuntimeContext(),
                    getOperatorStateBackend(),
                    retention.now(getProcessingTimeService()),
                    expired -> held.add(-expired));
            boolean semi = step.type() == JoinType.SEMI;
            this.alone = !emitsAlone ? null : semi ? matched : step.countUnmatched(getRuntimeContext(), side);
        }

        abstract boolean matches(K key, S own, T other);

        abstract @Nullable O result(@Nullable K key, S own, @Nullable T other);

        void apply(Delta<K, S> delta, Side<T, S> others) throws Exception {
            K key = delta.key();
            if (key == null) {
                emitAlone(null, delta.before(), 0, -1);
                emitAlone(null, delta.after(), 0, 1);
                return;
            }
            busyKeys.onRow(key);
            long now = rows.advanceClock();
            others.rows.advanceClock();
            // Counted rows have no identity, so there a change either adds a copy or removes one.
            boolean counted = retention.layout() == RetentionPolicy.Layout.COUNTED;
            Object name = counted ? delta.row() : delta.id().isEmpty() ? "" : delta.id();
            boolean tellsPresence = step.logic().goesByPresence() && alone == null;
            boolean wasPresent = tellsPresence && rows.hasAny(key);
            StoredRow<S> old = rows.get(key, name);
            S goes = old == null || (counted && delta.after() != null) ? null : old.row();
            S comes = delta.after();
            int matches = old == null ? 0 : old.matches();
            if (!Objects.equals(goes, comes)) {
                emitAlone(key, goes, matches, -1);
                int found = step.logic().goesByPresence() ? presence(key, others) : pairAll(key, goes, comes, others);
                // Equal rows share one match count. It must stay the count with which the earlier copies were emitted.
                matches = counted && old != null ? matches : found;
                emitAlone(key, comes, matches, 1);
            }
            int copies = (old == null ? 0 : old.copies()) + (comes == null ? 0 : 1) - (goes == null ? 0 : 1);
            if (comes != null || old != null) {
                StoredRow<S> updated = comes != null
                        ? new StoredRow<>(comes, copies, matches, now)
                        : copies == 0
                                ? null
                                : new StoredRow<>(requireNonNull(old).row(), copies, matches, old.written());
                rows.put(key, name, updated);
                held.add(copies - (old == null ? 0 : old.copies()));
                if (expiry != null) {
                    expiry.replace(old, updated, now);
                }
            }
            if (tellsPresence && rows.hasAny(key) != wasPresent) {
                others.setMatches(key, wasPresent ? 0 : 1);
            }
        }

        /** Stands in for a left row's count of matches where only presence counts: 1 if the key has a right row, else 0. */
        private int presence(K key, Side<T, S> others) throws Exception {
            return alone != null && others.rows.hasAny(key) ? 1 : 0;
        }

        private void setMatches(K key, int matches) throws Exception {
            rows.update(key, stored -> {
                if ((stored.matches() == 0) == (matches == 0)) {
                    return stored;
                }
                emitAlone(key, stored.row(), stored.matches(), -stored.copies());
                emitAlone(key, stored.row(), matches, stored.copies());
                return stored.withMatches(matches);
            });
        }

        void snapshot() throws Exception {
            rows.snapshot();
            if (expiry != null) {
                expiry.snapshot(retention.now(getProcessingTimeService()));
            }
        }

        /** Takes back the pairs of one row and emits those of the other. Returns how many partners the new one has. */
        private int pairAll(K key, @Nullable S goes, @Nullable S comes, Side<T, S> others) throws Exception {
            partners = 0;
            candidates = 0;
            others.rows.update(key, other -> pair(key, goes, comes, other, others));
            busyKeys.onCompared(key, candidates);
            return partners;
        }

        private StoredRow<T> pair(K key, @Nullable S goes, @Nullable S comes, StoredRow<T> other, Side<T, S> others) {
            boolean was = goes != null && matches(key, goes, other.row());
            boolean is = comes != null && matches(key, comes, other.row());
            int change = (is ? 1 : 0) - (was ? 1 : 0);
            int after = Math.max(0, other.matches() + change);
            boolean flips = (other.matches() == 0) != (after == 0);
            partners += is ? other.copies() : 0;
            candidates++;
            if (flips) {
                others.emitAlone(key, other.row(), other.matches(), -other.copies());
            }
            if (step.type().emitsPairs()) {
                matched.add((long) change * other.copies());
                emitPair(key, was ? goes : null, is ? comes : null, other);
            }
            if (flips) {
                others.emitAlone(key, other.row(), after, other.copies());
            }
            return change == 0 || others.alone == null ? other : other.withMatches(after);
        }

        private void emitPair(K key, @Nullable S goes, @Nullable S comes, StoredRow<T> other) {
            O before = goes == null ? null : result(key, goes, other.row());
            O after = comes == null ? null : result(key, comes, other.row());
            if (!Objects.equals(before, after)) {
                emit(after == null ? RowKind.DELETE : RowKind.UPDATE_BEFORE, before, other.copies());
                emit(before == null ? RowKind.INSERT : RowKind.UPDATE_AFTER, after, other.copies());
            }
        }

        /** Emits copies of the row without a partner, or takes them back, if a row with so many matches has such a result. */
        private void emitAlone(@Nullable K key, @Nullable S row, int matches, int copies) {
            if (row != null && alone != null && (matches > 0) == (step.type() == JoinType.SEMI)) {
                alone.add(copies);
                emit(copies > 0 ? RowKind.INSERT : RowKind.DELETE, result(key, row, null), Math.abs(copies));
            }
        }
    }
}
