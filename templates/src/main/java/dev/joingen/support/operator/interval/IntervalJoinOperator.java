package dev.joingen.support.operator.interval;

import dev.joingen.support.operator.JoinStreams;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.timed.TimedInputs;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.TimestampAdjuster;
import java.io.IOException;
import java.time.Duration;

/** Joins rows with {@code left.time + from <= right.time <= left.time + to}, as they arrive. */
public final class IntervalJoinOperator<A, B, K, L extends Timed, R extends Timed, O>
        extends SearchingOperator<A, B, K, L, R, O> {
    private static final long serialVersionUID = 1L;

    public IntervalJoinOperator(Step<A, B, K, L, R, O> step, long from, long to, long holdBack, BufferSize bufferSize) {
        super(step, from, to, holdBack, bufferSize);
    }

    /** Both ends are inclusive. The output's watermark is held back by as much as a result can be behind the join's. */
    public static <A, B, K, L extends Timed, R extends Timed, O> JoinStreams<A, B, O> join(
            TimedInputs<A, B, K, L, R, O> inputs, Duration from, Duration to, Duration holdBack) {
        return inputs.join(
                "interval",
                new IntervalJoinOperator<>(
                        inputs.step(), from.toMillis(), to.toMillis(), holdBack.toMillis(), inputs.claimBuffer()));
    }

    @Override
    protected void left(K key, L row) throws Exception {
        boolean matched = pairWithRights(key, row);
        if (matched && !step.type().emitsPairs()) {
            return;
        }
        if (row.time() + to > clock.right()) {
            lefts.add(key, row, matched && step.type().countsUnmatchedLeft());
        } else if (!matched) {
            unmatchedLeft(key, row);
        }
    }

    @Override
    protected void right(K key, R row) throws Exception {
        boolean matched = pairWithLefts(key, row);
        if (row.time() - from > clock.left()) {
            rights.add(key, row, matched && step.type().emitsUnmatchedRight());
        } else if (!matched) {
            unmatchedRight(key, row);
        }
    }

    private boolean pairWithRights(K key, L left) throws IOException {
        boolean matched = false;
        long candidates = 0;
        amongRights.begin(key, left.time() + from, left.time() + to, false);
        for (R right = amongRights.next(); right != null; right = amongRights.next()) {
            candidates++;
            if (step.logic().matches(key, left, right)) {
                results.match(key, left, right, 0, 0, left.time());
                if (!step.type().emitsPairs()) {
                    return true;
                }
                if (step.type().emitsUnmatchedRight()) {
                    amongRights.markMatched();
                }
                matched = true;
            }
        }
        busyKeys.onCompared(key, candidates);
        return matched;
    }

    private boolean pairWithLefts(K key, R right) throws IOException {
        boolean matched = false;
        long candidates = 0;
        amongLefts.begin(
                key, right.time() - to, right.time() - from, !step.type().emitsPairs());
        for (L left = amongLefts.next(); left != null; left = amongLefts.next()) {
            candidates++;
            if (step.logic().matches(key, left, right)) {
                results.match(key, left, right, 0, 0, left.time());
                if (step.type().countsUnmatchedLeft()) {
                    amongLefts.markMatched();
                }
                matched = true;
            }
        }
        busyKeys.onCompared(key, candidates);
        return matched;
    }

    @Override
    void settle(long watermark) throws Exception {
        expire(TimestampAdjuster.moved(watermark, -to), TimestampAdjuster.moved(watermark, from));
    }
}
