package dev.joingen.support.join;

import dev.joingen.support.Count;
import dev.joingen.support.state.Timed;
import java.util.BitSet;
import java.util.List;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** Emits and counts what becomes of a join's rows, as its type asks. */
final class Results<K, L extends Timed, R extends Timed, O> {
    private final JoinType type;
    private final JoinLogic<K, L, R, O> logic;
    private final Output<StreamRecord<O>> output;
    private final StreamRecord<O> record = new StreamRecord<>(null);
    private final Count matched;
    private final @Nullable Count unmatchedLeft;
    private final @Nullable Count unmatchedRight;
    private final BitSet matchedRights = new BitSet();

    Results(Step<?, ?, K, L, R, O> step, Output<StreamRecord<O>> output, RuntimeContext context) {
        this.type = step.type();
        this.logic = step.logic();
        this.output = output;
        matched = new Count(context, Count.Kind.MATCHED, step.name());
        unmatchedLeft = type.countsUnmatchedLeft()
                ? new Count(context, Count.Kind.UNMATCHED, step.left().name())
                : null;
        unmatchedRight = type.emitsUnmatchedRight()
                ? new Count(context, Count.Kind.UNMATCHED, step.right().name())
                : null;
    }

    /** Joins the rows of one key in one window. */
    void window(@Nullable K key, List<L> lefts, List<R> rights, long start, long end, long stamp) {
        matchedRights.clear();
        for (L left : lefts) {
            boolean found = false;
            for (int i = 0; key != null && i < rights.size() && (!found || type.emitsPairs()); i++) {
                if (logic.matches(key, left, rights.get(i))) {
                    found = true;
                    matchedRights.set(i);
                    match(key, left, rights.get(i), start, end, stamp);
                }
            }
            if (!found) {
                unmatchedLeft(key, left, start, end, stamp);
            }
        }
        if (type.emitsUnmatchedRight()) {
            for (int i = matchedRights.nextClearBit(0); i < rights.size(); i = matchedRights.nextClearBit(i + 1)) {
                unmatchedRight(key, rights.get(i), start, end, stamp);
            }
        }
    }

    /** A pair. In a semi or anti join, only a left row's first. */
    void match(K key, L left, R right, long start, long end, long stamp) {
        matched.add();
        if (type != JoinType.ANTI) {
            emit(logic.result(key, left, type == JoinType.SEMI ? null : right, start, end), stamp);
        }
    }

    void unmatchedLeft(@Nullable K key, L left, long start, long end, long stamp) {
        if (unmatchedLeft != null) {
            unmatchedLeft.add();
        }
        if (type.emitsUnmatchedLeft()) {
            emit(logic.result(key, left, null, start, end), stamp);
        }
    }

    void unmatchedRight(@Nullable K key, R right, long start, long end, long stamp) {
        if (unmatchedRight != null) {
            unmatchedRight.add();
            emit(logic.result(key, null, right, start, end), stamp);
        }
    }

    private void emit(@Nullable O row, long stamp) {
        if (row != null) {
            output.collect(record.replace(row, stamp));
        }
    }
}
