package dev.joingen.plan;

import static java.util.Objects.requireNonNull;

import dev.joingen.model.Bound;
import dev.joingen.model.Endpoint;
import dev.joingen.model.Strategy;
import dev.joingen.relation.Input;
import java.util.stream.Stream;

/** Which streams of a job say when they have given all that its sources had at its start. Their watermarks say it, so no operator may go by their time. */
public record LoadSignals(Plan plan) {
    /** Whether anything in the job waits for that. */
    public boolean areUsed() {
        return plan.spec().hasJob()
                && (plan.steps().stream().anyMatch(JoinNode::signalsLoad)
                        || plan.spec().outputs().stream().anyMatch(output -> output.upserts() && output.changes()));
    }

    /** Whether the rows that enter by this plan have such watermarks. */
    public boolean of(InputPlan side) {
        Stream<Node> intoSteps = plan.steps().stream()
                .flatMap(step -> side.equals(step.left())
                        ? Stream.of(step.leftNode())
                        : side.equals(step.right()) ? Stream.of(step.rightNode()) : Stream.empty());
        return Stream.concat(plan.scanOf(side).stream(), intoSteps)
                .findFirst()
                .filter(this::of)
                .isPresent();
    }

    public boolean of(Node node) {
        return areUsed() && signals(node, false);
    }

    /** Whether the signal waits for every input of the node. A join counts an input that has none as loaded at once. */
    public boolean coverAllInputsOf(Node node) {
        return areUsed() && signals(node, true);
    }

    private boolean signals(Node node, boolean forAllInputs) {
        if (node instanceof ScanNode scan) {
            return plan.scans().stream().filter(scan::hasReaderOf).allMatch(this::canSignal);
        }
        if (node instanceof JoinNode step) {
            if (step.strategy() != Strategy.NATIVE || step.bound().needsTime()) {
                return false;
            }
            if (step.bound() instanceof Bound.Lookup) {
                return signals(step.leftNode(), forAllInputs);
            }
            if (step.signalsLoad() && !forAllInputs) {
                return true;
            }
        }
        return node.inputs().stream().allMatch(input -> signals(input, forAllInputs));
    }

    /** A connector or a watched folder does not know what it had at the start. */
    private boolean canSignal(ScanNode scan) {
        Input input = scan.side().input();
        Endpoint source = requireNonNull(input.source());
        return scan.side().role() == SidePlan.Role.STREAM
                && !plan.spec().timedInputs().contains(input)
                && scan.maxDrift() == null
                && (source.kind() == Endpoint.Kind.KAFKA || !source.isEndless());
    }
}
