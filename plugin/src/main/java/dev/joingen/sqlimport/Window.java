package dev.joingen.sqlimport;

import dev.joingen.model.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransitionRule;
import java.time.zone.ZoneRules;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The windows of a table function or of a GROUP BY.
 *
 * @param keys the spec's {@code window}
 * @param partition what a session's rows have in common, or null if that is their group
 */
record Window(Map<String, String> keys, @Nullable List<Term> partition, Place place) {
    /** The lengths are in the order of Flink's arguments. */
    static Window of(String function, List<Term> lengths, @Nullable List<Term> partition, ZoneId zone, Place place) {
        List<String> names = switch (function) {
            case "TUMBLE" -> List.of("tumbling", "size", "offset");
            case "HOP" -> List.of("sliding", "slide", "size", "offset");
            case "CUMULATE" -> List.of("cumulative", "step", "size");
            case "SESSION" -> List.of("session", "gap");
            default ->
                throw place.mistake(
                        "a spec has no table function " + function, "it has TUMBLE, HOP, CUMULATE and SESSION");
        };
        Map<String, String> keys = new LinkedHashMap<>(Map.of("type", names.get(0)));
        for (int i = 0; i < lengths.size(); i++) {
            if (i + 1 >= names.size() || !(lengths.get(i) instanceof Term.Interval length) || length.months()) {
                throw place.mistake(function + " takes its " + String.join(", ", names.subList(1, names.size()))
                        + " here, each as an INTERVAL of at most days");
            }
            keys.put(names.get(i + 1), Words.length(Duration.ofMillis(length.amount())));
            boolean aligns = names.get(i + 1).equals(function.equals("HOP") ? "slide" : "size");
            if (aligns
                    && !isAlignedInUtc(length.amount(), zone)
                    && !(function.equals("TUMBLE") && "1d".equals(keys.get("size")))) {
                throw place.mistake(
                        "in " + zone + ", these windows would begin at other times than a spec's",
                        "a spec's windows go by UTC, except tumbling ones of one day");
            }
        }
        return new Window(keys, partition, place);
    }

    private static boolean isAlignedInUtc(long millis, ZoneId zone) {
        ZoneRules rules = zone.getRules();
        return millis <= 0
                || Stream.concat(
                                Stream.of(rules.getOffset(Instant.now())),
                                rules.getTransitionRules().stream().map(ZoneOffsetTransitionRule::getOffsetAfter))
                        .allMatch(offset -> offset.getTotalSeconds() * 1_000L % millis == 0);
    }

    boolean is(String type) {
        return type.equals(keys.get("type"));
    }
}
