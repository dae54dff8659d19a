package dev.joingen.profile;

import dev.joingen.emit.ProfileClass;
import dev.joingen.model.JoinType;
import dev.joingen.model.Match;
import dev.joingen.plan.DedupeNode;
import dev.joingen.plan.GateNode;
import dev.joingen.plan.HoldBackNode;
import dev.joingen.plan.JoinNode;
import dev.joingen.plan.Node;
import dev.joingen.plan.NormalizeNode;
import dev.joingen.plan.Plan;
import dev.joingen.plan.ScanNode;
import dev.joingen.plan.SidePlan;
import dev.joingen.plan.StampNode;
import dev.joingen.relation.Input;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Which steps of a plan a profile can judge. It follows rows from the inputs through steps, but through no block. */
final class Subjects {
    private final List<ProfileClass.Subject> judged = new ArrayList<>();
    private final Map<JoinNode, String> skipped = new LinkedHashMap<>();

    Subjects(Plan plan) {
        for (JoinNode step : plan.steps()) {
            Optional<String> left = rowsOf(step.leftNode(), step.left());
            Optional<String> right = rowsOf(step.rightNode(), step.right());
            if (step.bound().needsTime() && plan.spec().timedInputs().stream().anyMatch(Input::isStampedOnArrival)) {
                skipped.put(step, "a sample does not say when its rows would arrive in processing time");
            } else if (left.isEmpty() || right.isEmpty()) {
                skipped.put(step, whyNotFollowed(origin(left.isEmpty() ? step.leftNode() : step.rightNode())));
            } else {
                boolean wanted = plan.steps().stream()
                        .flatMap(later -> later.inputs().stream())
                        .anyMatch(node -> origin(node).equals(step));
                boolean followable = step.type() != JoinType.RIGHT
                        && step.type() != JoinType.FULL
                        && step.match() != Match.ONCE
                        && step.each() == null;
                judged.add(new ProfileClass.Subject(
                        step, left.get(), right.get(), wanted && followable ? "results of " + step.label() : null));
            }
        }
    }

    List<ProfileClass.Subject> judged() {
        return judged;
    }

    /** The others, each with the reason. */
    Map<JoinNode, String> skipped() {
        return skipped;
    }

    private String whyNotFollowed(Node origin) {
        if (!(origin instanceof JoinNode earlier)) {
            return "its rows come from a view. A profile follows rows only along a chain of steps";
        }
        return "its rows come from " + earlier.label() + ", "
                + (skipped.containsKey(earlier)
                        ? "which is not judged"
                        : "and a profile does not work out the results of a step that is right, full, has match: once or groups each row");
    }

    private Optional<String> rowsOf(Node node, SidePlan side) {
        Node origin = origin(node);
        if (origin instanceof ScanNode scan) {
            return Optional.of(scan.side().input().name());
        }
        return judged.stream()
                .filter(earlier -> earlier.step().equals(origin)
                        && earlier.step().result().name().equals(side.row().name()))
                .findFirst()
                .map(ProfileClass.Subject::results);
    }

    /** Skips the nodes that only hold rows back or leave some out, which the sample does by itself. */
    private static Node origin(Node node) {
        boolean passesOn = node instanceof DedupeNode
                || node instanceof GateNode
                || node instanceof NormalizeNode
                || node instanceof HoldBackNode
                || node instanceof StampNode;
        return passesOn ? origin(node.inputs().get(0)) : node;
    }
}
