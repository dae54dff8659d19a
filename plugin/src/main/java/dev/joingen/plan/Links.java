package dev.joingen.plan;

import dev.joingen.check.Step;
import dev.joingen.check.expr.Expr;
import dev.joingen.check.expr.Formula;
import dev.joingen.check.expr.Op;
import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.spec.Bound;
import dev.joingen.spec.Match;
import dev.joingen.spec.Strategy;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Works out how a chain's steps fit together. */
record Links(List<Step> steps, Diagnostics diagnostics) {
    /** No zone's day has been as long. */
    private static final Duration LONGEST_DAY = Duration.ofDays(2);

    Link of(int index) {
        boolean takesChanges = index == 0 ? steps.get(0).left().get(0).isChanging() : givesChanges(index - 1);
        return new Link(
                sharesWindow(index),
                joinsPrevious(index),
                joinsPrevious(index + 1),
                holdBack(index),
                takesChanges,
                givesChanges(index));
    }

    boolean sharesWindow(int index) {
        return index > 0
                && index < steps.size()
                && steps.get(index).bound() instanceof Bound.Window
                && steps.get(index - 1).bound() instanceof Bound.Window;
    }

    private boolean givesChanges(int index) {
        return steps.subList(0, index + 1).stream().anyMatch(step -> step.bound() instanceof Bound.Unbounded);
    }

    /** Union steps in shared windows are one operator if each joins on the key that the one before has joined on. */
    private boolean joinsPrevious(int index) {
        if (!sharesWindow(index) || (sharesWindow(index - 1) && !joinsPrevious(index - 1))) {
            return false;
        }
        Step step = steps.get(index);
        Step previous = steps.get(index - 1);
        List<Expr> key = shapes(step, Step.Key::left);
        return step.strategy() == Strategy.UNION
                && previous.strategy() == Strategy.UNION
                && (key.equals(shapes(previous, Step.Key::left)) || key.equals(shapes(previous, Step.Key::right)))
                && step.keys().stream()
                        .allMatch(one -> Step.plainField(one.left()).isPresent());
    }

    /** A side's keys, as their fields and types alone: whether they can be NULL differs from step to step. */
    private static List<Expr> shapes(Step step, Function<Step.Key, Formula> side) {
        return step.keys().stream()
                .map(side)
                .map(key -> Step.plainField(key)
                        .<Expr>map(field -> Expr.Call.strict(Op.CAST, key.type(), new Expr.Ref(field, true)))
                        .orElse(key.expr()))
                .toList();
    }

    private @Nullable Duration holdBack(int index) {
        Step step = steps.get(index);
        Optional<Step> next = steps.subList(index + 1, steps.size()).stream()
                .filter(later -> later.bound().needsTime())
                .findFirst();
        if (next.isEmpty() || !step.bound().needsTime()) {
            return null;
        }
        if (sharesWindow(index + 1)) {
            return Duration.ZERO;
        }
        String origin = origin(next.get());
        boolean ofRight = step.right().name().equals(origin);
        long lag = Math.max(lag(step, true), step.type().padsLeft() || ofRight ? lag(step, false) : 0);
        // Then the next step goes by another of the left inputs' times than this one does.
        if (step.timedLeft(steps.subList(0, index)).size() > 1
                && (origin(step) != null || (origin != null && !ofRight))) {
            lag += steps.subList(0, index).stream()
                    .mapToLong(earlier -> spread(earlier, next.get()))
                    .sum();
        }
        return Duration.ofMillis(Math.max(0, lag - heldByOperator(step)));
    }

    static @Nullable String origin(Step step) {
        return step.bound() instanceof Bound.Interval interval && interval.of() != null
                ? interval.of().text()
                : null;
    }

    /** How far the time of a result's left or right row can be behind the step's watermark. A session sees to that itself. */
    private static long lag(Step step, boolean left) {
        if (step.bound() instanceof Bound.Interval interval) {
            long leftLag = Math.max(0, interval.last().toMillis());
            // A right row can be picked for as long as a left row waits for its answer.
            return left
                    ? leftLag
                    : Math.max(
                            0,
                            (step.match() == Match.ALL ? 0 : leftLag)
                                    - interval.first().toMillis());
        }
        return Math.max(0, size(step.bound()).toMillis() - 1);
    }

    private static long heldByOperator(Step step) {
        boolean holds = step.bound() instanceof Bound.Interval
                && (step.strategy() == Strategy.NATIVE || step.strategy() == Strategy.SQL);
        return holds ? Math.max(lag(step, true), step.type().padsLeft() ? lag(step, false) : 0) : 0;
    }

    /** How far apart the times of a step's two rows can be. */
    private long spread(Step step, Step next) {
        if (step.bound() instanceof Bound.Session) {
            diagnostics.error(
                    next.span(),
                    "the rows of a session can be any time apart, so of can only be used in the step right after it, and last");
        }
        return step.bound() instanceof Bound.Interval interval
                ? Math.max(
                        interval.first().abs().toMillis(), interval.last().abs().toMillis())
                : size(step.bound()).toMillis();
    }

    private static Duration size(Bound bound) {
        return bound instanceof Bound.Tumbling window && window.zone() != null ? LONGEST_DAY : bound.size();
    }
}
