package dev.joingen.compat;

import dev.joingen.model.Bound;
import dev.joingen.model.Match;
import dev.joingen.model.Name;
import dev.joingen.model.Strategy;
import dev.joingen.plan.JoinNode;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Other ends for an interval whose rows are in logs, which store no bound.
 *
 * @param widening by how much the end that has moved furthest outwards has moved
 */
record IntervalChange(Duration widening) {
    private static final String LENGTH = "(-?\\d{1,17}(?=ms)|-?\\d{1,10})(ms|s|m|h|d)";
    private static final Pattern LOCKED =
            Pattern.compile("interval from=" + LENGTH + " to=" + LENGTH + "(?: of=(.*))?");

    /** It is empty if savepoints do not survive the change from the locked bound to the step's. */
    static Optional<IntervalChange> of(String locked, JoinNode step) {
        Matcher before = LOCKED.matcher(locked);
        if (!(step.bound() instanceof Bound.Interval now)
                || step.strategy() != Strategy.NATIVE
                || step.match() != Match.ALL
                || step.each() != null
                || !before.matches()
                || !Optional.ofNullable(before.group(5))
                        .equals(Optional.ofNullable(now.of()).map(Name::text))) {
            return Optional.empty();
        }
        Duration from = Notation.duration(Long.parseLong(before.group(1)), before.group(2));
        Duration to = Notation.duration(Long.parseLong(before.group(3)), before.group(4));
        return Optional.of(new IntervalChange(
                Collections.max(List.of(from.minus(now.first()), now.last().minus(to), Duration.ZERO))));
    }

    /** From when the results are complete. */
    String consequence() {
        return "the new interval holds in full for the rows that come after the savepoint"
                + (widening.isZero()
                        ? ""
                        : " and are dated more than " + Notation.of(widening) + " after its watermarks");
    }
}
