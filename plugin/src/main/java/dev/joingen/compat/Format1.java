package dev.joingen.compat;

import dev.joingen.plan.JoinNode;
import dev.joingen.plan.Plan;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Reads the facts of format 1, which joingen 0.1.0 writes. They differ from today's in two ways: a bound is a sentence, and a SQL
 * query is a hash of its text.
 */
final class Format1 {
    private static final String DURATION = "(-?\\d{1,9}(?:ms|[dhms])(?: \\d{1,9}(?:ms|[dhms]))*)";
    private static final Pattern DURATION_PART = Pattern.compile("(\\d+)(ms|[dhms])");
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "ms",
            ChronoUnit.MILLIS,
            "s",
            ChronoUnit.SECONDS,
            "m",
            ChronoUnit.MINUTES,
            "h",
            ChronoUnit.HOURS,
            "d",
            ChronoUnit.DAYS);

    /** Each sentence, with what takes its place. {@code #} stands for a duration. */
    private static final Map<String, String> BOUNDS = Map.of(
            "in tumbling windows of #", "tumbling size=$1",
            "by the day in (\\S+)", "tumbling size=1d zone=$1",
            "in windows of # that slide by #", "sliding size=$1 slide=$2",
            "in windows that grow by # up to #", "cumulative size=$2 step=$1",
            "in sessions with a gap of #", "session gap=$1",
            "interval from # to #", "interval from=$1 to=$2",
            "temporal, max_age #", "temporal max_age=$1",
            "lookup, preloaded", "lookup preloaded");

    private Format1() {}

    /** The locked facts in today's notation. A hash that is not that of the plan's query stays, and so shows as a change. */
    static Map<String, String> upgrade(Map<String, String> locked, Plan plan, Facts today) {
        Map<String, String> facts = new LinkedHashMap<>(locked);
        facts.replaceAll((name, value) -> Fact.Kind.of(name).orElseThrow() == Fact.Kind.BOUND ? bound(value) : value);
        for (JoinNode step : plan.steps()) {
            Fact query = today.all().get(step.label() + " query");
            if (query != null && !step.needsTimeOrder()) {
                facts.replace(query.name(), new Format1Query(step).hash(), query.value());
            }
        }
        return facts;
    }

    private static String bound(String sentence) {
        // The input that an interval is measured from can have any name.
        String[] parts = sentence.startsWith("interval") ? sentence.split(" of ", 2) : new String[] {sentence};
        String bound = parts[0].replace(", offset ", " offset=");
        for (Map.Entry<String, String> form : BOUNDS.entrySet()) {
            bound = bound.replaceFirst("^" + form.getKey().replace("#", DURATION), form.getValue());
        }
        return Pattern.compile("(?<==)" + DURATION)
                        .matcher(bound)
                        .replaceAll(found -> Notation.of(duration(found.group())))
                + (parts.length == 1 ? "" : " of=" + parts[1]);
    }

    /** Of a text such as {@code -1m 30s}. */
    private static Duration duration(String text) {
        Duration length = DURATION_PART
                .matcher(text)
                .results()
                .map(part -> Duration.of(Long.parseLong(part.group(1)), UNITS.get(part.group(2))))
                .reduce(Duration.ZERO, Duration::plus);
        return text.startsWith("-") ? length.negated() : length;
    }
}
