package dev.joingen.profile;

import static java.util.stream.Collectors.joining;

import dev.joingen.explain.StateSize;
import dev.joingen.model.Bound;
import dev.joingen.model.Match;
import dev.joingen.model.Words;
import dev.joingen.plan.JoinNode;
import dev.joingen.support.profile.Fate;
import dev.joingen.support.profile.Findings;
import dev.joingen.support.profile.Spread;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What a profile says of one step. */
record StepSection(JoinNode step, Findings.OfStep found, StateSize state) {
    /** A key with this share of a side's rows limits how far the step can be spread. */
    private static final double HOT = 0.05;

    static String title(JoinNode step) {
        return step.label() + ": " + step.sentence();
    }

    Report.Section section() {
        List<Report.Share> shares = found.fates().entrySet().stream()
                .map(fate -> new Report.Share(
                        label(fate.getKey()),
                        fate.getValue().rows(),
                        (double) fate.getValue().rows() / found.judged(),
                        fate.getKey() == Fate.MATCHED,
                        fate.getValue().examples()))
                .toList();
        List<String> sentences = Stream.of(
                        unjudged(),
                        distances(),
                        fanOut(),
                        keys(left(), found.left()),
                        keys(right(), found.right()),
                        held())
                .flatMap(some -> some)
                .toList();
        return new Report.Section(
                title(step),
                shares,
                sentences,
                Histogram.of("How long after a row of " + left() + " its nearest partner is", found.distances())
                        .stream()
                        .toList());
    }

    private String left() {
        return step.left().input().name();
    }

    private String right() {
        return step.right().input().name();
    }

    private String label(Fate fate) {
        return switch (fate) {
            case MATCHED -> "of " + left() + " have a partner";
            case LATE -> "are late";
            case LATE_PARTNER -> "have only a partner that is late";
            case CONDITION -> "miss by the condition";
            case BOUND -> "miss by the bound";
            case CASE -> "have a key that " + right() + " has in another case";
            case SPACES -> "have a key that " + right() + " has with other spaces";
            case ZEROS -> "have a key that " + right() + " has with other leading zeros";
            case NO_SUCH_KEY -> "have a key that the sample of " + right() + " lacks";
            case NULL_KEY -> "have a NULL key";
        };
    }

    private Stream<String> unjudged() {
        return Stream.of(
                        found.left().rows() == 0 ? "No row of " + left() + " enters the step." : "",
                        found.beyondSample() == 0
                                ? ""
                                : Report.number(found.beyondSample())
                                        + " rows are left out, since they reach beyond the sample of " + right() + ".",
                        found.untried() == 0
                                ? ""
                                : "The last " + Report.number(found.untried())
                                        + " rows are left out, since there were too many pairs to try.",
                        step.match() == Match.ONCE
                                ? "With match: once, rows compete for these partners, so fewer may get one."
                                : "")
                .filter(sentence -> !sentence.isEmpty());
    }

    private Stream<String> distances() {
        Spread distances = found.distances();
        if (distances.count() == 0) {
            return Stream.empty();
        }
        Advice advice = new Advice(step, found);
        return Stream.concat(
                Stream.of("The nearest partner is from %s to %s after its row, and at the median %s."
                        .formatted(
                                length(distances.quantile(0)),
                                length(distances.quantile(1)),
                                length(distances.quantile(0.5)))),
                Stream.of(0.99, 0.999)
                        .flatMap(share -> advice
                                .bound(share)
                                .map(bound ->
                                        "To reach " + Report.percent(share).replace(".0%", "%") + " of them: " + bound)
                                .stream()));
    }

    private static String length(long millis) {
        return Words.length(Duration.ofMillis(millis));
    }

    private Stream<String> fanOut() {
        Spread partners = found.fanOut();
        return partners.count() == 0
                ? Stream.empty()
                : Stream.of(String.format(
                        Locale.ROOT,
                        "A row with partners has %,.1f on average, and at most %,d.",
                        partners.values().average().orElseThrow(),
                        partners.quantile(1)));
    }

    private Stream<String> keys(String input, Findings.OfSide side) {
        if (side.rows() == 0 || !step.hasKeys()) {
            return Stream.empty();
        }
        double hotFrom = Math.max(10, side.rows() * HOT);
        String hot = side.hottest().stream()
                .filter(key -> key.rows() >= hotFrom)
                .map(key -> key.key() + " (" + Report.percent((double) key.rows() / side.rows()) + ")")
                .collect(joining(", "));
        return Stream.of(input + " has " + Report.count(side.keys(), "key")
                + (side.nullKeys() == 0 ? "" : ", and NULL in " + Report.count(side.nullKeys(), "row"))
                + (hot.isEmpty() ? ". None is hot." : ". Hot, each on one subtask: " + hot + "."));
    }

    private Stream<String> held() {
        return step.bound() instanceof Bound.Lookup
                ? Stream.empty()
                : Stream.of(true, false).map(left -> "State for " + state.sentence(step, left));
    }
}
