package dev.joingen.profile;

import dev.joingen.explain.Rates;
import dev.joingen.explain.StateSize;
import dev.joingen.model.RoundLengths;
import dev.joingen.plan.InputPlan;
import dev.joingen.plan.JoinNode;
import dev.joingen.plan.Plan;
import dev.joingen.plan.SidePlan;
import dev.joingen.relation.Input;
import dev.joingen.support.Printable;
import dev.joingen.support.profile.Findings;
import dev.joingen.support.profile.Spread;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Makes a report of a profile's findings.
 *
 * @param heldBack says of an input whether its watermark waits for its end
 */
record Reporter(Plan plan, Findings findings, Predicate<Input> heldBack) {
    private static final double ON_TIME = 0.999;
    private static final Pattern NULLS_HINT = Pattern.compile("give the source (nulls: \\['[^']{1,4}'])");

    /** Only what was not measured is estimated with it. */
    private static final int STRING_LENGTH = 20;

    Report report() {
        List<Report.Section> sections = new ArrayList<>();
        List<String> changes = new ArrayList<>();
        for (Findings.OfInput found : findings.inputs()) {
            InputPlan side = plan.inputs().stream()
                    .filter(one -> one.input().name().equals(found.name()))
                    .findFirst()
                    .orElseThrow();
            sections.add(section(side, found));
            changes.addAll(longerDelay(side, found));
        }
        if (findings.rejects() > 0) {
            sections.add(new Report.Section(
                    "rejects",
                    List.of(),
                    List.of(
                            Report.count(findings.rejects(), "record") + " cannot be read"
                                    + (plan.spec().rejects() == null ? ", and the first would fail the job" : "") + ":",
                            Printable.line(findings.firstReject())),
                    List.of()));
        }
        changes.addAll(againstRejects());
        Subjects subjects = new Subjects(plan);
        Map<JoinNode, Findings.OfStep> steps = new LinkedHashMap<>();
        subjects.judged()
                .forEach(subject -> steps.put(subject.step(), findings.steps().get(steps.size())));
        StateSize state = state(steps);
        steps.forEach((step, found) -> {
            sections.add(new StepSection(step, found, state).section());
            changes.addAll(new Advice(step, found).lines());
        });
        subjects.skipped()
                .forEach((step, why) -> sections.add(new Report.Section(
                        StepSection.title(step), List.of(), List.of("It is not judged: " + why + "."), List.of())));
        return new Report("A profile of " + plan.spec().name(), sections, changes);
    }

    /** The reader's own hint, if it has one for the first reject, or else a sink for them. */
    private List<String> againstRejects() {
        Matcher nulls = NULLS_HINT.matcher(findings.firstReject());
        if (nulls.find()) {
            return List.of(
                    "# in the source that has the rejects, if this word means NULL",
                    nulls.group(1).replace("\\\\", "\\"));
        }
        return findings.rejects() == 0 || plan.spec().rejects() != null
                ? List.of()
                : List.of(
                        "# at the top level: sets aside the records that cannot be read, which would fail the job",
                        "rejects: {file: out/rejects}");
    }

    private StateSize state(Map<JoinNode, Findings.OfStep> steps) {
        Map<SidePlan, Long> bytes = new HashMap<>();
        steps.forEach((step, found) -> {
            bytes.put(step.left(), found.left().bytes());
            bytes.put(step.right(), found.right().bytes());
        });
        Map<String, Double> rates = findings.inputs().stream()
                .filter(input -> input.perSecond() > 0)
                .collect(Collectors.toMap(Findings.OfInput::name, Findings.OfInput::perSecond, Math::max));
        return new StateSize(plan, new Rates(rates, STRING_LENGTH), bytes);
    }

    private Report.Section section(InputPlan side, Findings.OfInput found) {
        String rows = Report.count(found.rows(), "row");
        if (side.role() == SidePlan.Role.TABLE) {
            return new Report.Section(
                    found.name(),
                    List.of(),
                    List.of("The table has " + (found.whole() ? "" : "at least ") + rows
                            + " for the keys that were looked up."),
                    List.of());
        }
        List<String> sentences = new ArrayList<>(List.of(
                found.whole()
                        ? "The sample is all its " + rows + "."
                        : "The sample has " + rows
                                + ", and a partner may be among the others. -Drows and -Dseconds make it larger."));
        if (found.perSecond() > 0) {
            sentences.add("By their own times, " + rate(found.perSecond()) + " on average.");
        }
        Spread disorder = found.disorder();
        if (!plan.canBeLate(side) || disorder.count() == 0) {
            return new Report.Section(found.name(), List.of(), sentences, List.of());
        }
        long behind = disorder.values().filter(millis -> millis > 0).count();
        sentences.add(
                behind == 0
                        ? "They are in time order."
                        : "%s are out of order. The delay that keeps rows on time is %s for 99%% of them, %s for 99.9%%, and %s for all."
                                .formatted(
                                        Report.percent((double) behind / disorder.count()),
                                        RoundLengths.text(disorder.quantile(0.99)),
                                        RoundLengths.text(disorder.quantile(ON_TIME)),
                                        RoundLengths.text(disorder.quantile(1))));
        if (behind > 0 && heldBack.test(side.input())) {
            sentences.add("That matters only with --as-stream: a finite file has no late rows.");
        }
        return new Report.Section(
                found.name(),
                List.of(),
                sentences,
                Histogram.of("How far rows are behind the newest before them", disorder).stream()
                        .toList());
    }

    private static String rate(double perSecond) {
        int seconds = perSecond >= 1 ? 1 : perSecond * 3_600 >= 1 ? 3_600 : 86_400;
        return String.format(
                Locale.ROOT,
                "%,.1f come in %s",
                perSecond * seconds,
                seconds == 1 ? "a second" : seconds == 3_600 ? "an hour" : "a day");
    }

    private List<String> longerDelay(InputPlan side, Findings.OfInput found) {
        Input.Time time = side.input().time();
        long needed = found.disorder().quantile(ON_TIME);
        return time == null
                        || !plan.canBeLate(side)
                        || heldBack.test(side.input())
                        || needed <= time.delay().toMillis()
                ? List.of()
                : List.of(
                        "# " + side.input().span() + ": under " + found.name()
                                + ".time; lets 99.9% of its rows be on time",
                        "delay: " + RoundLengths.text(needed));
    }
}
