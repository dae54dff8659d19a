package dev.joingen.support.operator.interval;

import dev.joingen.support.operator.JoinStreams;
import dev.joingen.support.operator.Match;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.timed.TimedInputs;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.TimestampAdjuster;
import java.io.IOException;
import java.time.Duration;

/**
 * An interval join in which a left row picks one of its matches, once the watermark shows that no better one can come.
 *
 * <p>It goes through the rows of both inputs in time order, up to the watermark. A left row is marked when it has its partner, and a right row
 * when it is taken for good. Replaying an unmatched row is idempotent.
 */
public final class SingleMatchOperator<A, B, K, L extends Timed, R extends Timed, O>
        extends QueueingOperator<A, B, K, L, R, O> {
    private static final long serialVersionUID = 1L;

    private final Match match;

    public SingleMatchOperator(Step<A, B, K, L, R, O> step, long from, long to, long holdBack, BufferSize bufferSize) {
        super(step, from, to, holdBack, bufferSize);
        this.match = step.logic().match();
    }

    /** Both ends are inclusive. The output's watermark is held back by as much as a result can be behind the join's. */
    public static <A, B, K, L extends Timed, R extends Timed, O> JoinStreams<A, B, O> join(
            TimedInputs<A, B, K, L, R, O> inputs, Duration from, Duration to, Duration holdBack) {
        return inputs.join(
                "interval",
                new SingleMatchOperator<>(
                        inputs.step(), from.toMillis(), to.toMillis(), holdBack.toMillis(), inputs.claimBuffer()));
    }

    @Override
    void settle(long watermark) throws Exception {
        long leftsThrough = TimestampAdjuster.moved(watermark, -leftLife);
        if (match == Match.LAST) {
            pickLatest(leftsThrough);
        } else {
            pickEarliest(watermark);
        }
        lefts.expire(leftsThrough, step.type().countsUnmatchedLeft() ? this::unmatchedLeft : null);
        rights.expire(
                TimestampAdjuster.moved(watermark, -rightLife),
                step.type().emitsUnmatchedRight() ? this::unmatchedRight : null);
    }

    /** Answers the left rows whose interval is complete. For each, the right rows are queued up to the interval's end and no further. */
    private void pickLatest(long through) throws IOException {
        while (lefts.advance(through)) {
            long time = lefts.row().time();
            queueRights(time + to);
            rights.beginAtLatest(lefts.key(), time + from);
            pairWithFirstFound();
        }
        queueRights(TimestampAdjuster.moved(through, to));
    }

    private void queueRights(long through) throws IOException {
        while (rights.advance(through)) {
            rights.enqueue();
        }
    }

    /** A left row takes a right row that is no later than itself, or else waits for a later one to be offered. */
    private void pickEarliest(long through) throws IOException {
        while (lefts.advance(through)) {
            long time = lefts.row().time();
            offerRights(time);
            rights.beginAtEarliest(lefts.key(), time + from, time + to);
            if (!pairWithFirstFound()) {
                lefts.enqueue();
            } else if (match == Match.ONCE) {
                rights.takeFound();
            }
        }
        offerRights(through);
    }

    /** Pairs the current left row with the first match of the search that has begun. Returns whether there is one. */
    private boolean pairWithFirstFound() throws IOException {
        for (R right = rights.next(); right != null; right = rights.next()) {
            if (pair(lefts.key(), lefts.row(), right)) {
                lefts.markMatched();
                return true;
            }
        }
        return false;
    }

    private void offerRights(long through) throws IOException {
        while (rights.advance(through)) {
            if (offer(rights.key(), rights.row())) {
                rights.markMatched();
            } else {
                rights.enqueue();
            }
        }
    }

    /** Pairs the row with the left rows that wait for it, from the earliest on. Returns whether one of them has taken it for good. */
    private boolean offer(K key, R right) throws IOException {
        lefts.beginAtEarliest(key, right.time() - to, right.time() - from);
        for (L left = lefts.next(); left != null; left = lefts.next()) {
            if (pair(key, left, right)) {
                lefts.takeFound();
                if (match == Match.ONCE) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean pair(K key, L left, R right) {
        boolean matches = step.logic().matches(key, left, right);
        if (matches) {
            results.match(key, left, right, 0, 0, left.time());
        }
        return matches;
    }
}
