package dev.joingen.support.operator.interval;

import dev.joingen.support.operator.JoinStreams;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.timed.TimedInputs;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.TimestampAdjuster;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * An interval join in which a left row picks the match that is closest in time.
 *
 * <p>A left row waits in its key's queue until the first match after it is offered, or until none can come. Its last match before it is then the
 * last one in the right rows' queue. So however many rows the interval holds, it looks only at the two candidates and at those that fail the condition.
 */
public final class NearestMatchOperator<A, B, K, L extends Timed, R extends Timed, O>
        extends QueueingOperator<A, B, K, L, R, O> {
    private static final long serialVersionUID = 1L;

    /** The right rows up to this distance from a left row are queued before it is. */
    private final long queuedBefore;

    public NearestMatchOperator(Step<A, B, K, L, R, O> step, long from, long to, long holdBack, BufferSize bufferSize) {
        super(step, from, to, holdBack, bufferSize);
        this.queuedBefore = Math.min(0, to);
    }

    /** Both ends are inclusive. The output's watermark is held back by as much as a result can be behind the join's. */
    public static <A, B, K, L extends Timed, R extends Timed, O> JoinStreams<A, B, O> join(
            TimedInputs<A, B, K, L, R, O> inputs, Duration from, Duration to, Duration holdBack) {
        return inputs.join(
                "interval",
                new NearestMatchOperator<>(
                        inputs.step(), from.toMillis(), to.toMillis(), holdBack.toMillis(), inputs.claimBuffer()));
    }

    @Override
    void settle(long watermark) throws Exception {
        while (lefts.advance(watermark)) {
            offerRights(lefts.row().time() + queuedBefore);
            lefts.enqueue();
        }
        offerRights(TimestampAdjuster.moved(watermark, queuedBefore));
        lefts.expire(TimestampAdjuster.moved(watermark, -leftLife), (key, left) -> answer(key, left, null));
        rights.expire(TimestampAdjuster.moved(watermark, -rightLife), null);
    }

    private void offerRights(long through) throws IOException {
        while (rights.advance(through)) {
            offer(rights.key(), rights.row());
            rights.enqueue();
        }
    }

    /** Answers the left rows for which this is the first match after them, and those whose interval it is past. */
    private void offer(K key, R right) throws IOException {
        lefts.beginAtEarliest(key, Long.MIN_VALUE, right.time() - Math.max(from, queuedBefore + 1));
        for (L left = lefts.next(); left != null; left = lefts.next()) {
            boolean isPast = right.time() > left.time() + to;
            if (isPast || step.logic().matches(key, left, right)) {
                lefts.takeFound();
                answer(key, left, isPast ? null : right);
            }
        }
    }

    private void answer(K key, L left, @Nullable R later) throws IOException {
        R nearest = nearestOf(key, left, later);
        if (nearest == null) {
            unmatchedLeft(key, left);
        } else {
            results.match(key, left, nearest, 0, 0, left.time());
        }
    }

    /** Goes back through the queue, so that of two as close, the earlier is the last to be taken. */
    private @Nullable R nearestOf(K key, L left, @Nullable R later) throws IOException {
        R nearest = later;
        rights.beginAtLatest(key, left.time() + from);
        for (R right = rights.next(); right != null; right = rights.next()) {
            boolean isFarther = nearest != null
                    && Timed.between(left, right)
                                    .abs()
                                    .compareTo(Timed.between(left, nearest).abs())
                            > 0;
            if (isFarther && !Timed.isAfter(right, left)) {
                break;
            }
            if (!isFarther && step.logic().matches(key, left, right)) {
                nearest = right;
            }
        }
        return nearest;
    }
}
