package dev.joingen.support.operator.interval;

import dev.joingen.support.Change;
import dev.joingen.support.operator.JoinLogic;
import dev.joingen.support.operator.JoinStreams;
import dev.joingen.support.operator.Placement;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.timed.TimedInputs;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.TimestampAdjuster;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * An outer interval join as a changelog. A row that finds no partner when it arrives is emitted alone, and its first partner takes that back.
 * A row's mark in its log says that it has had one.
 */
public final class EarlyIntervalOperator<A, B, K, L extends Timed, R extends Timed, O>
        extends SearchingOperator<A, B, K, L, R, Change<O>> {
    private static final long serialVersionUID = 1L;

    private final JoinLogic<K, L, R, O> plain;

    public EarlyIntervalOperator(
            Step<A, B, K, L, R, O> step, long from, long to, long holdBack, BufferSize bufferSize) {
        super(inserting(step), from, to, holdBack, bufferSize);
        this.plain = step.logic();
    }

    /** Both ends are inclusive. The output's watermark is held back by as much as a result can be behind the join's. */
    public static <A, B, K, L extends Timed, R extends Timed, O> JoinStreams<A, B, Change<O>> join(
            TimedInputs<A, B, K, L, R, O> inputs, Duration from, Duration to, Duration holdBack) {
        EarlyIntervalOperator<A, B, K, L, R, O> operator = new EarlyIntervalOperator<>(
                inputs.step(), from.toMillis(), to.toMillis(), holdBack.toMillis(), inputs.claimBuffer());
        return new TimedInputs<>(new Placement<>(operator.step, inputs.place().names()), inputs.left(), inputs.right())
                .join("interval", operator);
    }

    private static <A, B, K, L, R, O> Step<A, B, K, L, R, Change<O>> inserting(Step<A, B, K, L, R, O> step) {
        return new Step<>(
                step.name(),
                step.type(),
                step.left(),
                step.right(),
                new Inserts<>(step.logic()),
                step.keyType(),
                Change.typeOf(step.resultType()));
    }

    @Override
    protected void left(K key, L left) throws Exception {
        boolean matched = false;
        long candidates = 0;
        amongRights.begin(key, left.time() + from, left.time() + to, false);
        for (R right = amongRights.next(); right != null; right = amongRights.next()) {
            candidates++;
            if (plain.matches(key, left, right)) {
                if (step.type().emitsUnmatchedRight() && !amongRights.isMatched()) {
                    amongRights.markMatched();
                    results.takeBackUnmatchedRight(deletion(plain.result(key, null, right, 0, 0)), right.time());
                }
                results.match(key, left, right, 0, 0, left.time());
                matched = true;
            }
        }
        busyKeys.onCompared(key, candidates);
        if (!matched) {
            unmatchedLeft(key, left);
        }
        if (left.time() + to > clock.right()) {
            lefts.add(key, left, matched);
        }
    }

    @Override
    protected void right(K key, R right) throws Exception {
        boolean matched = false;
        long candidates = 0;
        amongLefts.begin(key, right.time() - to, right.time() - from, false);
        for (L left = amongLefts.next(); left != null; left = amongLefts.next()) {
            candidates++;
            if (plain.matches(key, left, right)) {
                if (step.type().emitsUnmatchedLeft() && !amongLefts.isMatched()) {
                    amongLefts.markMatched();
                    results.takeBackUnmatchedLeft(deletion(plain.result(key, left, null, 0, 0)), left.time());
                }
                results.match(key, left, right, 0, 0, left.time());
                matched = true;
            }
        }
        busyKeys.onCompared(key, candidates);
        if (!matched) {
            unmatchedRight(key, right);
        }
        if (right.time() - from > clock.left()) {
            rights.add(key, right, matched);
        }
    }

    private @Nullable Change<O> deletion(@Nullable O row) {
        return row == null ? null : Change.delete(row);
    }

    @Override
    void settle(long watermark) throws Exception {
        lefts.expire(TimestampAdjuster.moved(watermark, -to), null);
        rights.expire(TimestampAdjuster.moved(watermark, from), null);
    }

    private record Inserts<K, L, R, O>(JoinLogic<K, L, R, O> plain) implements JoinLogic<K, L, R, Change<O>> {
        @Override
        public boolean hasKeys() {
            return plain.hasKeys();
        }

        @Override
        public @Nullable Change<O> result(
                @Nullable K key, @Nullable L left, @Nullable R right, long windowStart, long windowEnd) {
            O row = plain.result(key, left, right, windowStart, windowEnd);
            return row == null ? null : Change.insert(row);
        }
    }
}
