package dev.joingen.plan;

import static java.util.Objects.requireNonNull;

import dev.joingen.model.Bound;
import dev.joingen.model.Strategy;
import dev.joingen.relation.Join;
import dev.joingen.relation.Usage;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Works out how far the watermark is held back between a step and the next one that goes by time. */
record HoldBackPlanner(List<Join> steps, Usage usage) {
    /** It is empty if nothing goes by the time of this one's results. */
    Optional<Duration> after(Join step) {
        return steps.stream()
                .filter(later -> later.bound().needsTime()
                        && later.previousTimed()
                                .filter(earlier -> earlier.number() == step.number())
                                .isPresent())
                .findFirst()
                .map(next -> between(step, next))
                .or(() -> forBlocks(step));
    }

    /** Whether the operator must keep its watermark behind the times of its rows, and not only behind their windows' ends. */
    boolean feedsTimedRows(Join step) {
        return after(step).isPresent() && usage.timeNeed(step) != Usage.TimeNeed.WINDOWS;
    }

    private Optional<Duration> forBlocks(Join step) {
        return switch (usage.timeNeed(step)) {
            case NONE -> Optional.empty();
            // A session comes out at its end, and not at its last millisecond.
            case WINDOWS -> Optional.of(Duration.ofMillis(step.bound() instanceof Bound.Session ? 1 : 0));
            case ROWS ->
                Optional.of(step.traits()
                        .lag()
                        .plus(
                                step.goesByLaterInput()
                                        ? requireNonNull(step.left().traits().spread())
                                        : Duration.ZERO)
                        .minus(heldByOperator(step)));
        };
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
