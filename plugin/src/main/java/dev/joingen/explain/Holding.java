package dev.joingen.explain;

import static java.util.Objects.requireNonNull;

import dev.joingen.check.Input;
import dev.joingen.plan.Plan;
import dev.joingen.plan.StepPlan;
import dev.joingen.spec.Bound;
import dev.joingen.spec.Match;
import dev.joingen.spec.Strategy;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * For how long a step holds one side's rows.
 *
 * @param time at its longest, where the inputs keep pace with each other; null for ever
 * @param copies how many times it holds a row
 * @param open whether rows can stay for longer, by the data
 */
record Holding(@Nullable Duration time, long copies, boolean open) {

    static Holding of(Plan plan, StepPlan step, boolean left) {
        Bound bound = step.bound();
        Duration delay = delay(plan, step);
        if (bound instanceof Bound.Interval interval) {
            Duration wait = step.match() == Match.ALL || interval.last().isNegative() ? Duration.ZERO : interval.last();
            Duration reach = left ? interval.last() : wait.minus(interval.first());
            return new Holding(Collections.max(List.of(reach.plus(delay), Duration.ZERO)), 1, false);
        } else if (bound instanceof Bound.Session session) {
            return new Holding(session.gap().plus(delay), 1, true);
        } else if (bound instanceof Bound.Window) {
            return new Holding(bound.size().plus(delay), copies(step, left), false);
        } else if (bound instanceof Bound.Temporal temporal) {
            Duration age = left ? Duration.ZERO : temporal.maxAge();
            return new Holding(age == null ? null : age.plus(delay), 1, false);
        }
        return new Holding(
                bound instanceof Bound.Lookup
                        ? Duration.ZERO
                        : (left ? step.left() : step.right()).keep().ttl(),
                1,
                false);
    }

    /** How far the step's watermark is behind the newest row. */
    static Duration delay(Plan plan, StepPlan step) {
        int index = plan.steps().indexOf(step);
        Input.Time right = step.right().timed() ? step.right().input().time() : null;
        Input.Time first = step.left().input().time();
        Duration left = first == null ? Duration.ZERO : first.delay();
        if (index > 0) {
            StepPlan before = plan.steps().get(index - 1);
            boolean waits = before.bound().needsTime() && !step.link().sharesWindow();
            left = waits ? requireNonNull(of(plan, before, true).time()) : delay(plan, before);
        }
        return Collections.max(List.of(left, right == null ? Duration.ZERO : right.delay()));
    }

    /** Stock operators hold a row once in each window, and on average half of a row's windows are still open. */
    private static long copies(StepPlan step, boolean left) {
        Duration part = step.bound() instanceof Bound.Sliding window
                ? window.slide()
                : step.bound() instanceof Bound.Cumulative window
                        ? window.step()
                        : step.bound().size();
        boolean once =
                step.strategy() == Strategy.NATIVE && (left || !step.link().sharesWindow());
        return once ? 1 : (step.bound().size().toMillis() / part.toMillis() + 1) / 2;
    }
}
