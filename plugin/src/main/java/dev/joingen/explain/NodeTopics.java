package dev.joingen.explain;

import static java.util.Objects.requireNonNull;

import dev.joingen.model.Bound;
import dev.joingen.model.Endpoint;
import dev.joingen.model.Words;
import dev.joingen.plan.AggregateNode;
import dev.joingen.plan.DedupeNode;
import dev.joingen.plan.GateNode;
import dev.joingen.plan.HoldBackNode;
import dev.joingen.plan.InputPlan;
import dev.joingen.plan.JoinNode;
import dev.joingen.plan.Node;
import dev.joingen.plan.NormalizeNode;
import dev.joingen.plan.OutputNode;
import dev.joingen.plan.OverNode;
import dev.joingen.plan.Plan;
import dev.joingen.plan.ScanNode;
import dev.joingen.plan.SelectNode;
import dev.joingen.plan.SidePlan;
import dev.joingen.plan.StampNode;
import dev.joingen.plan.TopNode;
import dev.joingen.plan.UnionNode;
import dev.joingen.plan.ViewNode;
import dev.joingen.relation.Input;
import dev.joingen.relation.Output;
import java.util.List;
import java.util.stream.Collectors;

/** What each kind of node adds to the explanation of the join as a whole. A step has a section of its own. */
record NodeTopics(Plan plan) implements Node.Visitor<List<Topic>> {
    static final String SOURCE = "Source";
    static final String TIME = "Time";
    static final String DEDUPE = "Dedupe";
    static final String LATE = "Late";
    static final String OUTPUT = "Output";

    @Override
    public List<Topic> scan(ScanNode scan) {
        Input input = scan.side().input();
        Endpoint source = input.source();
        if (scan.readAs() != null) {
            return List.of(new Topic(SOURCE, scan.sentence()));
        }
        if (source == null || source.history().isEmpty()) {
            return List.of();
        }
        return List.of(new Topic(
                SOURCE,
                input.name() + " is read from "
                        + source.withHistory()
                                .map(part -> EndpointText.of(part)
                                        + (part.options().containsKey(Endpoint.UNTIL)
                                                ? " until " + part.text(Endpoint.UNTIL)
                                                : ""))
                                .collect(Collectors.joining(", and then from "))
                        + "."
                        + (plan.needsWatermarks(scan.side())
                                ? " Time stands still until the last of these begins, so the state holds all rows of those before it."
                                : "")));
    }

    @Override
    public List<Topic> stamp(StampNode stamp) {
        return List.of(new Topic(TIME, stamp.sentence()));
    }

    @Override
    public List<Topic> dedupe(DedupeNode dedupe) {
        return List.of(new Topic(DEDUPE, dedupe.sentence()), late(dedupe.side(), false));
    }

    @Override
    public List<Topic> gate(GateNode gate) {
        return lateUnlessDeduplicated(gate, gate.bounds().stream().allMatch(Bound.FixedWindow.class::isInstance));
    }

    @Override
    public List<Topic> join(JoinNode join) {
        return lateUnlessDeduplicated(join, join.bound() instanceof Bound.FixedWindow);
    }

    @Override
    public List<Topic> holdBack(HoldBackNode holdBack) {
        return holdBack.length().isZero() ? List.of() : List.of(new Topic(TIME, holdBack.sentence()));
    }

    @Override
    public List<Topic> normalize(NormalizeNode normalize) {
        return List.of(new Topic(SOURCE, normalize.sentence()));
    }

    @Override
    public List<Topic> select(SelectNode select) {
        return select.unnest() == null ? List.of() : List.of(new Topic("Unnest", select.sentence()));
    }

    @Override
    public List<Topic> aggregate(AggregateNode aggregate) {
        return List.of(new GroupText(plan).of(aggregate));
    }

    @Override
    public List<Topic> union(UnionNode union) {
        return List.of(new Topic("Union", union.sentence(), "It keeps no state."));
    }

    @Override
    public List<Topic> over(OverNode over) {
        return List.of(new GroupText(plan).of(over));
    }

    @Override
    public List<Topic> top(TopNode top) {
        return List.of(new GroupText(plan).of(top));
    }

    @Override
    public List<Topic> view(ViewNode view) {
        Input input = view.relation().input();
        return List.of(new Topic(
                "View",
                input.name() + (input.isChanging() ? " is a changelog, and has no time." : " only appends.")
                        + " It is computed once, however many read it."));
    }

    @Override
    public List<Topic> output(OutputNode node) {
        Output output = node.output();
        String sink = plan.spec().hasJob()
                ? " It goes to " + EndpointText.of(output.sink())
                        + (output.upserts() ? ", as upserts by " + Words.list(output.primaryKey(), "and") : "") + "."
                : "";
        String sentence = (output.name().isEmpty() ? "It" : output.name())
                + (output.changes()
                        ? " is a changelog: it retracts rows that no longer hold."
                        : " only appends: no row is ever retracted.")
                + (output.where() == null
                        ? ""
                        : " Only rows with " + output.where().text() + " are kept.")
                + sink;
        return List.of(new Topic(OUTPUT, sentence));
    }

    /** A row that is on time for its dedupe is on time for what follows. */
    private List<Topic> lateUnlessDeduplicated(Node node, boolean byWindow) {
        return node.lateInputs().stream()
                .filter(side -> side.input().dedupe() == null)
                .map(side -> late(side, byWindow))
                .toList();
    }

    private Topic late(InputPlan side, boolean byWindow) {
        if (!plan.needsWatermarks(side)) {
            return new Topic(LATE);
        }
        Input.Time time = requireNonNull(side.input().time());
        String name = side.input().name();
        String delay = Words.length(time.delay());
        return new Topic(
                LATE,
                "A row of " + name + " is late if an earlier row of " + name + " has a "
                        + time.field().name() + " that is "
                        + (byWindow
                                ? "at least " + delay + " past the end of its first window."
                                : "more than " + delay + " after its own.")
                        + (side.role() == SidePlan.Role.VERSIONS ? " A late version is reported and still kept." : "")
                        + (time.idle() == null
                                ? ""
                                : " After " + Words.length(time.idle()) + " of silence, time goes on without "
                                        + (side.input().dedupe() == null
                                                ? "it."
                                                : "a partition of it, but not without all."))
                        + (time.advancesWhenIdle()
                                ? " While all inputs are silent, time goes on with the wall clock."
                                : ""));
    }
}
