package dev.joingen.plan;

import static java.util.Objects.requireNonNull;

import dev.joingen.model.Expr;
import dev.joingen.model.Formula;
import dev.joingen.relation.CheckedSpec;
import dev.joingen.relation.Dedupe;
import dev.joingen.relation.Join;
import dev.joingen.relation.Output;
import dev.joingen.relation.Relation;
import dev.joingen.relation.Scan;
import dev.joingen.relation.Select;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Runs the passes over a spec's relations, and makes a node of each from what they have decided. */
public final class Planner {
    private final CheckedSpec spec;
    private final Select fused;
    private final List<PrunedJoin> chain;
    private final Naming naming;
    private final HoldBackPlanner holdBacks;
    private final SourcePlanner sources;
    private final List<Node> nodes = new ArrayList<>();

    private Planner(CheckedSpec spec) {
        this.spec = spec;
        this.fused = Fusion.intoLastStep(spec);
        List<Join> steps = spec.steps();
        this.chain = new FieldPruner(spec.inputs())
                .prune(steps.get(steps.size() - 1), fused)
                .chain();
        this.naming = new Naming(spec, chain, fused);
        this.holdBacks = new HoldBackPlanner(steps);
        this.sources = new SourcePlanner(spec);
    }

    /** The support package is where the generated code finds the support classes. */
    public static Plan plan(CheckedSpec spec, String supportPackage) {
        Planner planner = new Planner(spec);
        Node joined = planner.join(spec.steps().size());
        spec.outputs().forEach(output -> planner.select(joined, output));
        return new Plan(spec, List.copyOf(planner.nodes), planner.naming.rowTypes(), supportPackage);
    }

    private <N extends Node> N add(N node) {
        nodes.add(node);
        return node;
    }

    /** Adds the step with this number, after all that feeds it. Returns the node that gives its results. */
    private Node join(int number) {
        PrunedJoin pruned = chain.get(number - 1);
        Join step = pruned.join();
        KeptFields sides = new KeptFields(pruned, naming);
        SidePlan left = sides.left();
        SidePlan right = sides.right();
        Node leftNode = gated(step.left().accept(new Side(left, step)), left);
        Node rightNode = step.right().accept(new Side(right, step));
        boolean withPrevious = Fusion.joinsPrevious(step);
        boolean withNext =
                number < chain.size() && Fusion.joinsPrevious(chain.get(number).join());
        Optional<Duration> holdBack = holdBacks.after(step);
        JoinNode node = add(new JoinNode(
                step,
                leftNode,
                rightNode,
                left,
                right,
                withPrevious ? ((JoinNode) leftNode).key() : Naming.key(step),
                pruned.condition(),
                pruned.result() == null ? naming.result() : naming.recordOf(pruned.result()),
                pruned.columns(),
                pruned.where(),
                withPrevious,
                withNext,
                holdBack.isPresent(),
                chain.size() == 1 ? "joined" : "step" + number));
        return holdBack.isEmpty() || withNext
                ? node
                : add(new HoldBackNode(node, holdBack.get(), naming.local("held back " + number)));
    }

    /** A lookup cannot tell late rows, so the first input gets a gate of its own if lookups come before its first timed step. */
    private Node gated(Node rows, SidePlan left) {
        Optional<Join> firstTimed =
                spec.steps().stream().filter(step -> step.bound().needsTime()).findFirst();
        return left.role() == SidePlan.Role.RESULT || left.timed() || firstTimed.isEmpty()
                ? rows
                : add(new GateNode(rows, left, firstTimed.get().bound(), "onTime"));
    }

    private void select(Node joined, Output output) {
        if (output.name().isEmpty()) {
            add(new SelectNode(joined, output, naming.accessorOf(output), naming.result(), List.of(), null));
            return;
        }
        Map<Expr, Expr> inResult = new HashMap<>();
        fused.columns()
                .forEach(column -> inResult.put(
                        column.formula().expr(),
                        new Expr.Ref(
                                Naming.asField(column), column.formula().expr().nullable())));
        UnaryOperator<Formula> rewrite =
                formula -> formula.with(formula.expr().replacing(leaf -> requireNonNull(inResult.get(leaf))));
        add(new SelectNode(
                joined,
                output,
                naming.accessorOf(output),
                naming.recordOf(output),
                output.columns().stream()
                        .map(Select.Column::formula)
                        .map(rewrite)
                        .toList(),
                output.where() == null ? null : rewrite.apply(output.where())));
    }

    /** Adds the nodes that feed one side of a step. */
    private final class Side implements Relation.Visitor<Node> {
        private final SidePlan side;
        private final Join step;

        Side(SidePlan side, Join step) {
            this.side = side;
            this.step = step;
        }

        /** Rows are stamped only if something goes by their time. */
        @Override
        public Node scan(Scan scan) {
            Node rows = add(sources.scan(side, step));
            return scan.input().isStampedOnArrival() && spec.timedInputs().contains(scan.input())
                    ? add(new StampNode(rows, side, naming.local("stamped " + side.variable())))
                    : rows;
        }

        @Override
        public Node dedupe(Dedupe dedupe) {
            return add(new DedupeNode(
                    dedupe.input().accept(this), dedupe, side, naming.local("unique " + side.variable())));
        }

        @Override
        public Node join(Join join) {
            return Planner.this.join(join.number());
        }

        @Override
        public Node select(Select select) {
            throw new IllegalArgumentException("a spec cannot join what it has selected");
        }
    }
}
