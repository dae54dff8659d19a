package dev.joingen.explain;

import static java.util.Objects.requireNonNull;

import dev.joingen.model.Bound;
import dev.joingen.model.Strategy;
import dev.joingen.plan.JoinNode;
import dev.joingen.plan.Plan;
import dev.joingen.relation.Input;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * For how long a step holds one side's rows.
 *
 * @param time at its longest, where the inputs keep pace with each other; null for ever
 * @param copies how many times it holds a row
 * @param open whether rows can stay for longer, by the data
 */
record Holding(@Nullable Duration time, long copies, boolean open) {

    static Holding of(Plan plan, JoinNode step, boolean left) {
        Duration delay = delay(plan, step);
        return step.bound()
                .match(
                        window -> new Holding(window.size().plus(delay), copies(step, window, left), false),
                        session -> new Holding(session.gap().plus(delay), 1, true),
                        interval -> once(Collections.max(
                                List.of(interval.keptFor(left, step.match()).plus(delay), Duration.ZERO))),
                        temporal -> once(
                                left
                                        ? delay
                                        : Optional.ofNullable(temporal.maxAge())
                                                .map(delay::plus)
                                                .orElse(null)),
                        lookup -> once(Duration.ZERO),
                        unbounded -> once(
                                (left ? step.left() : step.right()).retention().ttl()));
    }

    private static Holding once(@Nullable Duration time) {
        return new Holding(time, 1, false);
    }

    /** How far the step's watermark is behind the newest row. */
    static Duration delay(Plan plan, JoinNode step) {
        int index = step.number() - 1;
        Input.Time right = step.right().timed() ? step.right().input().time() : null;
        Input.Time first = step.left().input().time();
        Duration left = first == null ? Duration.ZERO : first.delay();
        if (index > 0) {
            JoinNode before = plan.steps().get(index - 1);
            boolean waits = before.bound().needsTime() && !step.sharesWindow();
            left = waits ? requireNonNull(of(plan, before, true).time()) : delay(plan, before);
        }
        return Collections.max(List.of(left, right == null ? Duration.ZERO : right.delay()));
    }

    /** Stock operators hold a row once in each window, and on average half of a row's windows are still open. */
    private static long copies(JoinNode step, Bound.FixedWindow window, boolean left) {
        boolean once = step.strategy() == Strategy.NATIVE && (left || !step.sharesWindow());
        return once ? 1 : (window.size().toMillis() / window.advance().toMillis() + 1) / 2;
    }
}
