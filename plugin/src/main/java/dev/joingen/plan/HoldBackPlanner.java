package dev.joingen.plan;

import static java.util.Objects.requireNonNull;

import dev.joingen.model.Bound;
import dev.joingen.model.Strategy;
import dev.joingen.relation.Join;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Works out how far the watermark is held back between a step and the next one that goes by time. */
record HoldBackPlanner(List<Join> steps) {
    /** It is empty if no later step goes by the time of this one's results. */
    Optional<Duration> after(Join step) {
        return steps.stream()
                .filter(later -> later.bound().needsTime()
                        && later.previousTimed()
                                .filter(earlier -> earlier.number() == step.number())
                                .isPresent())
                .findFirst()
                .map(next -> between(step, next));
    }

    private static Duration between(Join step, Join next) {
        if (next.sharesWindow()) {
            return Duration.ZERO;
        }
        Duration lag = step.traits().lag();
        if (next.origin().equals(Optional.of(step.rightInput().name()))) {
            lag = Collections.max(List.of(lag, step.bound().lag(false, step.match())));
        }
        if (next.switchesTimeAfter(step)) {
            lag = lag.plus(requireNonNull(step.left().traits().spread()));
        }
        return lag.minus(heldByOperator(step));
    }

    /** An interval join holds its own watermark back by its lag, except for Flink's {@code intervalJoin}. */
    private static Duration heldByOperator(Join step) {
        return step.bound() instanceof Bound.Interval && step.strategy() != Strategy.INTERVAL_JOIN
                ? step.traits().lag()
                : Duration.ZERO;
    }
}
