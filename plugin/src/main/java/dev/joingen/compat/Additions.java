package dev.joingen.compat;

import dev.joingen.model.Bound;
import dev.joingen.model.Match;
import dev.joingen.model.Strategy;
import dev.joingen.plan.AggregateNode;
import dev.joingen.plan.DedupeNode;
import dev.joingen.plan.JoinNode;
import dev.joingen.plan.Node;
import dev.joingen.plan.OverNode;
import dev.joingen.plan.Plan;
import dev.joingen.plan.ScanNode;
import dev.joingen.plan.TopNode;
import dev.joingen.plan.UnionNode;
import dev.joingen.relation.Grouping;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The nodes that a plan has and its lock has not. Each begins without state, which is right if it needs no row that the job has read already. */
record Additions(Plan plan, Facts facts, Map<String, String> locked) {
    /** Whether the fact is of such a node. */
    boolean cover(String fact) {
        return facts.ownerOf(fact)
                .filter(node -> isNew(node) && needsNoEarlierRows(node) && !comesTooLate(node))
                .isPresent();
    }

    /** Whether a new node would key, test or count the rows that an old one has saved. */
    boolean readSavedRows() {
        return plan.nodes().stream().anyMatch(node -> keepsRows(node) && isNew(node) && !readsOnlyNewInputs(node));
    }

    /** The operators of a join's only step get new names when a second follows. The native ones find their state by the old names too. */
    boolean keepOldSteps() {
        return plan.steps().stream()
                .filter(step -> isNew(step) && step.number() == 2)
                .allMatch(second ->
                        second.relation().left().joins().stream().allMatch(first -> first.strategy() == Strategy.NATIVE)
                                || readsOnlyNewInputs(second));
    }

    private boolean isNew(Node node) {
        if (node instanceof ScanNode scan) {
            return !isLocked(scan.side().input().name())
                    && (scan.readAs() == null || !isLocked(scan.readAs().input().name()))
                    && (scan.sharesTopicOf() == null || !isLocked(scan.sharesTopicOf()));
        }
        return locked.keySet().stream()
                .noneMatch(fact -> facts.ownerOf(fact).filter(node::equals).isPresent());
    }

    private boolean isLocked(String input) {
        return locked.entrySet().stream()
                .anyMatch(fact -> fact.getKey().endsWith(" of " + input)
                        || (fact.getKey().endsWith(" inputs")
                                && List.of(fact.getValue().split(" with ")).contains(input)));
    }

    private boolean readsOnlyNewInputs(Node node) {
        return node instanceof ScanNode ? isNew(node) : node.inputs().stream().allMatch(this::readsOnlyNewInputs);
    }

    /** Whether the fact is of a new input whose rows a union would pass to an operator that has gone by the time of the others. */
    boolean comesTooLate(String fact) {
        return facts.ownerOf(fact).filter(this::comesTooLate).isPresent();
    }

    private boolean comesTooLate(Node node) {
        return node instanceof ScanNode scan
                && isNew(scan)
                && plan.spec().timedInputs().contains(scan.side().input())
                && plan.nodes().stream()
                        .filter(reader -> keepsRows(reader) && !isNew(reader))
                        .flatMap(Additions::upstream)
                        .filter(UnionNode.class::isInstance)
                        .flatMap(Additions::upstream)
                        .anyMatch(scan::equals);
    }

    private static Stream<Node> upstream(Node node) {
        return Stream.concat(Stream.of(node), node.inputs().stream().flatMap(Additions::upstream));
    }

    private static boolean keepsRows(Node node) {
        return node instanceof JoinNode
                || node instanceof AggregateNode
                || node instanceof OverNode
                || node instanceof TopNode;
    }

    private boolean needsNoEarlierRows(Node node) {
        if (readsOnlyNewInputs(node)) {
            return true;
        }
        if (node instanceof JoinNode step) {
            boolean asksTable =
                    step.bound() instanceof Bound.Lookup && !step.relation().followsTable();
            boolean goesByLeftRow = step.bound().rightRole() != Bound.RightRole.STREAM
                    || (step.bound() instanceof Bound.Interval
                            && !step.type().padsLeft()
                            && step.match() != Match.ONCE);
            return !step.takesChanges() && goesByLeftRow && (asksTable || readsOnlyNewInputs(step.rightNode()));
        }
        return !(node instanceof DedupeNode) && node.inputs().stream().noneMatch(this::canTakeBackEarlierRows);
    }

    private boolean canTakeBackEarlierRows(Node node) {
        boolean changes = node instanceof ScanNode scan
                ? scan.side().input().isChanging()
                : node instanceof JoinNode step
                        ? step.givesChanges()
                        : node instanceof AggregateNode group
                                ? group.grouping().kind() == Grouping.Kind.CHANGELOG
                                : node instanceof TopNode top && top.grouping().kind() == Grouping.Kind.CHANGELOG;
        if (changes && !isNew(node)) {
            return true;
        }
        return (changes || !(node instanceof JoinNode))
                && node.inputs().stream().anyMatch(this::canTakeBackEarlierRows);
    }
}
