package dev.joingen.explain;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.joingen.check.Input;
import dev.joingen.check.Join;
import dev.joingen.check.Output;
import dev.joingen.check.Step;
import dev.joingen.check.expr.Field;
import dev.joingen.emit.Prose;
import dev.joingen.plan.Plan;
import dev.joingen.plan.RecordPlan;
import dev.joingen.plan.SidePlan;
import dev.joingen.plan.StepPlan;
import dev.joingen.spec.Bound;
import dev.joingen.spec.Endpoint;
import dev.joingen.spec.JoinType;
import dev.joingen.spec.Match;
import dev.joingen.spec.Strategy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a spec's job will do, in plain sentences. */
public record Explanation(Plan plan, Rates rates) {
    private static final int WIDTH = 110;
    private static final int MARGIN = 13;

    /** Sentences on one subject. */
    record Topic(String name, List<String> sentences) {
        Topic(String name, String... sentences) {
            this(
                    name,
                    Stream.of(sentences).filter(sentence -> !sentence.isEmpty()).toList());
        }
    }

    /** For a terminal. */
    public String text() {
        StringBuilder text =
                new StringBuilder(plan.join().name() + " (" + plan.join().file().path() + ")\n");
        for (StepPlan step : plan.steps()) {
            text.append('\n').append(wrapped(headline(step), 2)).append('\n');
            topics(step).forEach(topic -> text.append(lines(topic)));
        }
        text.append('\n');
        topics().forEach(topic -> text.append(lines(topic)));
        return text.toString();
    }

    private static String lines(Topic topic) {
        String body = topic.sentences().stream()
                .map(sentence -> wrapped(sentence, MARGIN))
                .collect(joining("\n"));
        return "  " + topic.name() + body.substring(2 + topic.name().length()) + "\n";
    }

    private static String wrapped(String sentence, int margin) {
        return sentence.replaceAll("\\p{Cc}", " ")
                .replaceAll("(.{1," + (WIDTH - margin) + "})(?: |$)", "$1\n")
                .indent(margin)
                .stripTrailing();
    }

    String headline(StepPlan step) {
        return (plan.steps().size() == 1 ? "" : "Step " + (plan.steps().indexOf(step) + 1) + ". ")
                + Prose.step(step)
                + (step.condition() == null
                        ? ""
                        : " A pair must also pass " + step.condition().text() + ".");
    }

    List<Topic> topics(StepPlan step) {
        return List.of(
                new Topic(
                        "Strategy",
                        strategy(plan.join().steps().get(plan.steps().indexOf(step)))),
                new Topic("State", state(step, true), state(step, false)),
                new Topic("Matched", matched(step)),
                new Topic(
                        "Unmatched",
                        unmatched(step, true),
                        step.type().showsRight() && step.right().role() == SidePlan.Role.STREAM
                                ? unmatched(step, false)
                                : ""));
    }

    /** Those of the join as a whole. */
    List<Topic> topics() {
        List<String> size = new StateSize(plan, rates).sentences();
        List<Topic> topics = new ArrayList<>(List.of(
                new Topic("Dedupe", repeats()),
                new Topic("Late", late()),
                new Topic(
                        "Output",
                        plan.join().outputs().stream().map(this::output).toList()),
                new Topic("Size", size)));
        topics.removeIf(topic -> topic.sentences().isEmpty());
        return topics;
    }

    private static String strategy(Step step) {
        List<String> others = step.able().stream()
                .filter(one -> one != step.strategy())
                .map(Strategy::toString)
                .toList();
        String why = switch (step.choice()) {
            case ASKED -> "because the spec asks for it";
            case LOCKED -> "because the lock file has it";
            case FASTEST ->
                others.isEmpty() ? "the only one that can run this join" : "the fastest that can run this join";
        };
        return step.strategy() + ", " + why + "."
                + (others.isEmpty() ? "" : " It would also run on " + Prose.list(others, "or") + ".");
    }

    private String state(StepPlan step, boolean left) {
        SidePlan side = left ? step.left() : step.right();
        String name = side.input().name();
        if (step.bound() instanceof Bound.Lookup) {
            return left
                    ? "A row of " + name + " is kept only until its answer comes."
                    : name + " is not in the state: its rows are cached or preloaded on the heap.";
        }
        List<String> fields = side.kept().components().stream()
                .map(RecordPlan.Component::name)
                .filter(field -> !field.equals(SidePlan.DELETED))
                .toList();
        String kept = "Of a row of " + name + ", it keeps "
                + Prose.list(
                        Stream.of(
                                        Stream.of("the key"),
                                        side.timed() ? Stream.of("the time") : Stream.<String>of(),
                                        fields.stream())
                                .flatMap(parts -> parts)
                                .toList(),
                        "and");
        Holding holding = Holding.of(plan, step, left);
        String time = holding.time() == null ? "" : Prose.length(holding.time());
        if (step.bound() instanceof Bound.Unbounded) {
            return kept
                    + (time.isEmpty() ? " for ever" : " for " + time + " by the wall clock after it was last written")
                    + (side.input().isChanging() ? ", or until it is replaced or deleted." : ".");
        } else if (side.role() == SidePlan.Role.VERSIONS) {
            return kept + " until a newer version of its key is valid"
                    + (time.isEmpty() ? "; a key's newest stays for ever." : ", or for about " + time + ".");
        } else if (step.bound() instanceof Bound.Session) {
            return kept + " until its session closes, which is " + time + " after that session's last row.";
        }
        return kept + " for up to " + time + " of event time, and for longer while an input lags."
                + (holding.copies() > 1 ? " It is stored once for each of its windows." : "");
    }

    private String matched(StepPlan step) {
        if (step.type() == JoinType.ANTI) {
            return "A row of " + step.left().input().name() + " that has a partner is left out.";
        }
        String what = step.type() == JoinType.SEMI
                ? "A row of " + step.left().input().name() + " that has a partner comes out once"
                : "A pair comes out";
        Bound bound = step.bound();
        if (bound instanceof Bound.Session) {
            return what + " when its session closes.";
        } else if (bound instanceof Bound.Window) {
            return what
                    + (bound instanceof Bound.Tumbling
                            ? " when its window closes"
                            : " for each of its windows, when that closes")
                    + behind(step, Duration.ZERO, "the window's end");
        } else if (step.match() != Match.ALL) {
            return what + " when the watermark shows that no better match can come, and at the latest"
                    + behind(step, ((Bound.Interval) bound).last(), "the left row")
                            .substring(1);
        } else if (bound instanceof Bound.Temporal) {
            return what + " when the watermark reaches the left row" + behind(step, Duration.ZERO, "its time");
        }
        return what
                + (bound instanceof Bound.Lookup
                        ? " as soon as the table has answered."
                        : " as soon as both rows are there.");
    }

    private String unmatched(StepPlan step, boolean left) {
        String row = "A row of " + (left ? step.left() : step.right()).input().name() + " without a partner";
        boolean emitted = left
                ? step.type().padsRight() || step.type() == JoinType.ANTI
                : step.type().padsLeft();
        if (!emitted) {
            return row + " is dropped.";
        }
        String comes = row + " comes out" + (step.type() == JoinType.ANTI ? "" : ", with NULLs,");
        if (step.bound() instanceof Bound.Interval interval) {
            return comes + " when none can come any more"
                    + behind(step, left ? interval.last() : interval.first().negated(), "its time");
        } else if (step.bound() instanceof Bound.Unbounded) {
            return comes + " at once, and is taken back when a partner comes.";
        }
        return comes
                + (step.bound() instanceof Bound.Window
                        ? " when its window closes."
                        : " at the same moment as a pair would.");
    }

    private String behind(StepPlan step, Duration reach, String mark) {
        Duration wait = Holding.delay(plan, step).plus(reach);
        return wait.isNegative() || wait.isZero()
                ? ": once every input has gone past " + mark + "."
                : ": once every input has rows about " + Prose.length(wait) + " past " + mark + ".";
    }

    private List<String> late() {
        List<SidePlan> sides = plan.inputs().stream()
                .filter(side -> plan.canBeLate(side) && !plan.stamps(side))
                .toList();
        if (sides.isEmpty()) {
            return List.of("No row is ever late, since none is joined by its event time.");
        }
        List<String> sentences = new ArrayList<>();
        for (SidePlan side : sides) {
            Input.Time time = requireNonNull(side.input().time());
            Input.Dedupe dedupe = side.input().dedupe();
            Bound bound = dedupe != null
                    ? null
                    : (side.timed() ? plan.stepOf(side) : plan.timedSteps().get(0)).bound();
            boolean fixed = bound instanceof Bound.Window && !(bound instanceof Bound.Session);
            String name = side.input().name();
            sentences.add("A row of " + name + " is late if an earlier row of " + name + " has a "
                    + time.field().name() + " that is "
                    + (fixed
                            ? "at least " + Prose.length(time.delay()) + " past the end of its first window."
                            : "more than " + Prose.length(time.delay()) + " after its own.")
                    + (side.role() == SidePlan.Role.VERSIONS ? " A late version is reported and still kept." : "")
                    + (time.idle() == null
                            ? ""
                            : " After " + Prose.length(time.idle()) + " of silence, time goes on without "
                                    + (dedupe == null ? "it." : "a partition of it, but not without all.")));
        }
        Join join = plan.join();
        if (join.hasJob()) {
            sentences.add(
                    join.late() == null || join.late().kind() == Endpoint.Kind.DROP
                            ? "Late rows are counted and dropped."
                            : "Late rows go to " + Prose.endpoint(join.late()) + ".");
        }
        if (join.readsOnlyFiles() && !join.isEndless()) {
            sentences.add(
                    "The job reads only files, so it holds time back until their end, and no row is late unless it runs --as-stream.");
        }
        return sentences;
    }

    private List<String> repeats() {
        List<String> sentences = new ArrayList<>();
        for (Input input : plan.join().inputs()) {
            if (input.dedupe() != null) {
                sentences.add("A row of " + input.name()
                        + " waits whole for its watermark. It is dropped if a kept row with its "
                        + Prose.list(
                                input.dedupe().by().stream().map(Field::name).toList(), "and") + " is at most "
                        + Prose.length(input.dedupe().within()) + " older.");
            }
        }
        return sentences;
    }

    private String output(Output output) {
        String sink = plan.join().hasJob()
                ? " It goes to " + Prose.endpoint(output.sink())
                        + (output.upserts() ? ", as upserts by " + Prose.list(output.primaryKey(), "and") : "") + "."
                : "";
        return (output.name().isEmpty() ? "It" : output.name())
                + (plan.givesChanges()
                        ? " is a changelog: it retracts rows that no longer hold."
                        : " only appends: no row is ever retracted.")
                + (output.where() == null
                        ? ""
                        : " Only rows with " + output.where().text() + " are kept.")
                + sink;
    }
}
