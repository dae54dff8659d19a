package dev.joingen.plan;

import dev.joingen.model.Bound;
import dev.joingen.relation.CheckedSpec;
import dev.joingen.relation.Dedupe;
import dev.joingen.relation.Grouping;
import dev.joingen.relation.Input;
import dev.joingen.relation.Relation;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Plans the nodes between each declared input and what reads it. An input that is read twice gets them once. */
final class InputPlanner {
    private final CheckedSpec spec;
    private final Naming naming;
    private final List<Node> nodes;
    private final SourcePlanner sources;

    // These are by an input's name.
    private final Map<String, Node> planned = new HashMap<>();
    private final Map<String, InputPlan> plans = new HashMap<>();
    private final Map<String, Node> normalized = new HashMap<>();

    /** It adds to the list of nodes. */
    InputPlanner(CheckedSpec spec, Naming naming, List<Node> nodes) {
        this.spec = spec;
        this.naming = naming;
        this.nodes = nodes;
        this.sources = new SourcePlanner(spec);
    }

    /** The rows of a scan or its dedupe, for one side of a step. */
    Node forStep(Relation rows, SidePlan side) {
        return side.direct() ? read(rows, side) : shared(rows);
    }

    /** The same for a block's {@code from}. */
    Node forBlock(Relation rows) {
        Node shared = shared(rows);
        Input input = rows.traits().first();
        return input.isChanging()
                ? normalized.computeIfAbsent(
                        input.name(),
                        name -> add(new NormalizeNode(
                                shared,
                                Objects.requireNonNull(plans.get(name)),
                                longestTtl(),
                                naming.local("exact " + name))))
                : shared;
    }

    /** A row is remembered for as long as any group can be. */
    private @Nullable Duration longestTtl() {
        List<Grouping> groupings = spec.groupings()
                .filter(grouping -> grouping.kind() == Grouping.Kind.CHANGELOG)
                .toList();
        return groupings.stream().anyMatch(grouping -> grouping.ttl() == null)
                ? null
                : groupings.stream()
                        .map(Grouping::ttl)
                        .max(Comparator.naturalOrder())
                        .orElse(null);
    }

    private Node shared(Relation rows) {
        Input input = rows.traits().first();
        Node known = planned.get(input.name());
        if (known != null) {
            return known;
        }
        SidePlan.Role role =
                input.isChanging() && spec.usage().isVersions(input) ? SidePlan.Role.VERSIONS : SidePlan.Role.STREAM;
        SharedInput shared =
                new SharedInput(naming.ofShared(input), input, role, naming.variableOf(input), naming.recordOf(input));
        Node node = read(rows, shared);
        List<Bound> bounds = spec.usage().boundsOn(input);
        // Dedupe is a gate itself. A changing input is filtered where its changes are applied.
        if (input.dedupe() == null && !input.isChanging() && (!bounds.isEmpty() || input.filter() != null)) {
            node = add(new GateNode(
                    node,
                    shared,
                    bounds,
                    naming.local((bounds.isEmpty() ? "filtered " : "on time ") + shared.variable())));
        }
        planned.put(input.name(), node);
        return node;
    }

    /** Rows are stamped only if something goes by their time. */
    private Node read(Relation rows, InputPlan side) {
        Input input = side.input();
        Node known = planned.get(input.name());
        if (known != null) {
            return known;
        }
        Node node = add(sources.scan(side));
        if (input.isStampedOnArrival() && spec.timedInputs().contains(input)) {
            node = add(new StampNode(node, side, naming.local("stamped " + side.variable())));
        }
        if (rows instanceof Dedupe dedupe) {
            node = add(new DedupeNode(node, dedupe, side, naming.local("unique " + side.variable())));
        }
        plans.put(input.name(), side);
        planned.put(input.name(), node);
        return node;
    }

    private Node add(Node node) {
        nodes.add(node);
        return node;
    }
}
