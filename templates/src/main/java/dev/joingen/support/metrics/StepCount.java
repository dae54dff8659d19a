package dev.joingen.support.metrics;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names one count of one step among a job's accumulators.
 *
 * @param left what the step's left rows are called: an input, or an earlier step
 * @param owner the side whose unmatched rows are counted, or for pairs the step
 */
public record StepCount(String step, String left, String right, String owner, RowCounter.Kind kind) {
    private static final Pattern NAME = Pattern.compile("joingen\\.(.*)\t(.*)\t(.*)\t(.*)\\.(matched|unmatched)");

    /** It is empty if the accumulator counts something else. */
    public static Optional<StepCount> named(String accumulator) {
        return Optional.of(NAME.matcher(accumulator))
                .filter(Matcher::matches)
                .map(parts -> new StepCount(
                        parts.group(1),
                        parts.group(2),
                        parts.group(3),
                        parts.group(4),
                        RowCounter.Kind.valueOf(parts.group(5).toUpperCase(Locale.ROOT))));
    }

    public String accumulator() {
        return kind.accumulator(String.join("\t", step, left, right, owner));
    }
}
