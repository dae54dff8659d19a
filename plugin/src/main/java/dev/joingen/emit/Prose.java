package dev.joingen.emit;

import dev.joingen.plan.StepPlan;
import dev.joingen.spec.Bound;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A step in a sentence, for Javadoc and comments. */
public final class Prose {
    private Prose() {}

    public static String step(StepPlan step) {
        List<String> keys = new ArrayList<>();
        for (int i = 0; i < step.left().keys().size(); i++) {
            keys.add(step.left().keys().get(i).text() + " = "
                    + step.right().keys().get(i).text());
        }
        return "The " + step.type() + " join of " + step.left().input().name() + " with "
                + step.right().input().name() + " on " + String.join(" and ", keys) + ", " + bound(step.bound()) + ".";
    }

    private static String bound(Bound bound) {
        if (bound instanceof Bound.Tumbling window) {
            return window.zone() == null
                    ? "in tumbling windows of " + length(window.size())
                    : "by the day in " + window.zone();
        } else if (bound instanceof Bound.Sliding window) {
            return "in windows of " + length(window.size()) + " that slide by " + length(window.slide());
        } else if (bound instanceof Bound.Cumulative window) {
            return "in windows that grow by " + length(window.step()) + " up to " + length(window.size());
        } else if (bound instanceof Bound.Session window) {
            return "in sessions with a gap of " + length(window.gap());
        } else if (bound instanceof Bound.Interval interval) {
            return "where the right row is from " + length(interval.first()) + " to " + length(interval.last())
                    + " after the left";
        } else if (bound instanceof Bound.Temporal) {
            return "with the version that was valid at the left row's time";
        }
        return bound instanceof Bound.Lookup ? "by looking each row up" : "over all time";
    }

    private static String length(Duration duration) {
        long millis = duration.toMillis();
        long[] units = {86_400_000, 3_600_000, 60_000, 1_000};
        for (int i = 0; i < units.length; i++) {
            if (millis != 0 && millis % units[i] == 0) {
                return millis / units[i] + "dhms".substring(i, i + 1);
            }
        }
        return millis == 0 ? "0s" : millis + "ms";
    }
}
