package dev.joingen.explain;

import static java.util.Objects.requireNonNull;

import dev.joingen.diagnostic.Hints;
import dev.joingen.plan.Plan;
import dev.joingen.relation.Input;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What an estimate goes by.
 *
 * @param perSecond rows, by input
 * @param length of a string
 */
public record Rates(Map<String, Double> perSecond, int length) {
    private static final Pattern RATE = Pattern.compile("(.+?)\\s*=\\s*(\\d{1,15}(?:\\.\\d+)?)\\s*/\\s*(s|m|min|h|d)");
    private static final Map<String, Integer> SECONDS = Map.of("s", 1, "m", 60, "min", 60, "h", 3_600, "d", 86_400);

    /** Throws {@link IllegalArgumentException}, with a message for the user, unless each names an input of a plan. */
    public static Rates parse(@Nullable String text, int length, List<Plan> plans) {
        if (length < 0) {
            throw new IllegalArgumentException("length cannot be negative");
        }
        List<String> inputs = plans.stream()
                .flatMap(plan -> plan.spec().inputs().stream())
                .map(Input::name)
                .distinct()
                .toList();
        Map<String, Double> rates = new HashMap<>();
        for (String part : text == null ? List.<String>of() : List.of(text.split(",", -1))) {
            Matcher rate = RATE.matcher(part.strip());
            if (!rate.matches()) {
                throw new IllegalArgumentException(
                        "'" + part + "' is no rate. Write such as -Drate=orders=5000/s,payments=20/m");
            }
            if (!inputs.contains(rate.group(1))) {
                throw new IllegalArgumentException(
                        "No spec has an input '" + rate.group(1) + "'; " + Hints.choose(rate.group(1), inputs));
            }
            rates.put(rate.group(1), Double.parseDouble(rate.group(2)) / requireNonNull(SECONDS.get(rate.group(3))));
        }
        return new Rates(rates, length);
    }
}
