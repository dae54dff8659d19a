package dev.joingen.emit;

import static java.util.stream.Collectors.joining;

import dev.joingen.plan.StepPlan;
import dev.joingen.spec.Bound;
import dev.joingen.spec.Endpoint;
import dev.joingen.spec.Match;
import dev.joingen.spec.Setting;
import java.time.Duration;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** A step in a sentence, for Javadoc, comments and explanations. */
public final class Prose {
    private Prose() {}

    public static String step(StepPlan step) {
        return "The " + step.type() + " join of " + step.left().input().name() + " with "
                + step.right().input().name() + " on " + keys(step) + ", " + bound(step.bound()) + "."
                + switch (step.match()) {
                    case ALL -> "";
                    case FIRST, LAST ->
                        " A left row pairs only with its " + (step.match() == Match.FIRST ? "earliest" : "latest")
                                + " match.";
                    case ONCE ->
                        " The left rows, in time order, each take their earliest match that none has taken yet.";
                };
    }

    public static String keys(StepPlan step) {
        return IntStream.range(0, step.left().keys().size())
                .mapToObj(i -> step.left().keys().get(i).text() + " = "
                        + step.right().keys().get(i).text())
                .collect(joining(" and "));
    }

    /** Such as "a, b and c". */
    public static String list(List<String> words, String conjunction) {
        int last = words.size() - 1;
        return last == 0
                ? words.get(0)
                : String.join(", ", words.subList(0, last)) + " " + conjunction + " " + words.get(last);
    }

    /** Its kind and its name, but no address, which may hold a login. */
    public static String endpoint(Endpoint endpoint) {
        Setting name = endpoint.options()
                .get(
                        endpoint.kind() == Endpoint.Kind.JDBC
                                ? "table"
                                : endpoint.kind().toString());
        return name == null
                ? "standard output"
                : endpoint.kind() + " " + String.join(", ", name.templates()).replaceAll("//[^/@]*@", "//");
    }

    public static String bound(Bound bound) {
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

    /** As in a spec, such as 15m or 15m 5s. */
    public static String length(Duration duration) {
        long rest = Math.abs(duration.toMillis());
        long[] units = {86_400_000, 3_600_000, 60_000, 1_000, 1};
        List<String> names = List.of("d", "h", "m", "s", "ms");
        StringJoiner text = new StringJoiner(" ", duration.isNegative() ? "-" : "", "").setEmptyValue("0s");
        for (int i = 0; i < units.length; i++) {
            if (rest >= units[i]) {
                text.add(rest / units[i] + names.get(i));
                rest %= units[i];
            }
        }
        return text.toString();
    }
}
