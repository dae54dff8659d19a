package dev.joingen.explain;

import static java.util.Objects.requireNonNull;

import dev.joingen.model.Endpoint;
import dev.joingen.plan.AggregateNode;
import dev.joingen.plan.DedupeNode;
import dev.joingen.plan.GateNode;
import dev.joingen.plan.HoldBackNode;
import dev.joingen.plan.JoinNode;
import dev.joingen.plan.Node;
import dev.joingen.plan.NormalizeNode;
import dev.joingen.plan.OutputNode;
import dev.joingen.plan.Plan;
import dev.joingen.plan.ScanNode;
import dev.joingen.plan.SelectNode;
import dev.joingen.plan.SidePlan;
import dev.joingen.plan.StampNode;
import dev.joingen.plan.TopNode;
import dev.joingen.plan.ViewNode;
import dev.joingen.relation.Input;
import dev.joingen.relation.Output;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Draws the way of a plan's rows: inputs on the left, then its steps, then its sinks. */
final class FlowPicture {
    private static final int WIDTH = 190;
    private static final int HEIGHT = 48;
    private static final int COLUMN = WIDTH + 60;
    private static final int ROW = HEIGHT + 22;
    private static final int LONGEST_TEXT = 27;

    private final Svg svg = new Svg();
    private final List<Box> drawn = new ArrayList<>();

    /** What a box says. Its kind is its style. */
    private record Label(String kind, String title, String detail) {}

    /** A box's top left corner. */
    private record Box(long x, long y) {}

    private FlowPicture() {}

    static String of(Plan plan) {
        return new FlowPicture().draw(plan);
    }

    /** A node that has no box of its own stands for the box before it. */
    private String draw(Plan plan) {
        Map<Node, Box> boxes = new IdentityHashMap<>();
        for (Node node : plan.nodes()) {
            List<Box> before = node.inputs().stream()
                    .map(input -> requireNonNull(boxes.get(input)))
                    .toList();
            boxes.put(
                    node,
                    label(plan, node).map(label -> box(label, before, "flow")).orElseGet(() -> before.get(0)));
        }
        if (plan.inputs().stream().anyMatch(plan::needsWatermarks)) {
            Endpoint late = plan.spec().late();
            String sink =
                    late == null || late.kind() == Endpoint.Kind.DROP ? "counted and dropped" : EndpointText.of(late);
            List<Box> gates = plan.nodes().stream()
                    .filter(node -> !node.lateInputs().isEmpty())
                    .map(node -> requireNonNull(boxes.get(node)))
                    .toList();
            box(
                    new Label("end", "late rows", plan.spec().hasJob() ? sink : "a DataStream"),
                    gates.subList(gates.size() - 1, gates.size()),
                    "aside");
        }
        return svg.markup(
                "The data flow of " + plan.spec().name(),
                drawn.stream().mapToLong(Box::x).max().orElseThrow() + WIDTH + 2,
                drawn.stream().mapToLong(Box::y).max().orElseThrow() + HEIGHT + 2);
    }

    private static Optional<Label> label(Plan plan, Node node) {
        return Optional.ofNullable(node.accept(new Node.Visitor<@Nullable Label>() {
            @Override
            public Label scan(ScanNode scan) {
                Input input = scan.side().input();
                return new Label(
                        "end",
                        input.name(),
                        input.source() != null
                                ? EndpointText.of(input.source())
                                : scan.side().role() == SidePlan.Role.TABLE ? "a LookupTable" : "a DataStream");
            }

            @Override
            public @Nullable Label stamp(StampNode stamp) {
                return null;
            }

            @Override
            public @Nullable Label dedupe(DedupeNode dedupe) {
                return null;
            }

            @Override
            public @Nullable Label gate(GateNode gate) {
                return null;
            }

            @Override
            public @Nullable Label normalize(NormalizeNode normalize) {
                return null;
            }

            @Override
            public Label join(JoinNode step) {
                return new Label(
                        "step",
                        step.type() + " " + step.bound().key() + " join",
                        step.strategy() + ", on " + step.keysText());
            }

            @Override
            public @Nullable Label holdBack(HoldBackNode holdBack) {
                return null;
            }

            @Override
            public @Nullable Label select(SelectNode select) {
                return select.unnest() == null
                        ? null
                        : new Label("step", "unnest", select.unnest().array().text());
            }

            @Override
            public Label aggregate(AggregateNode aggregate) {
                return new Label("step", "group", aggregate.grouping().sentence());
            }

            @Override
            public Label top(TopNode top) {
                return new Label(
                        "step", "top " + top.relation().rows(), top.grouping().sentence());
            }

            @Override
            public Label view(ViewNode view) {
                return new Label("end", view.relation().input().name(), "a view");
            }

            @Override
            public Label output(OutputNode node) {
                Output output = node.output();
                return new Label(
                        "end",
                        !output.name().isEmpty() ? output.name() : output.changes() ? "changelog" : "output",
                        plan.spec().hasJob() ? EndpointText.of(output.sink()) : "a DataStream");
            }
        }));
    }

    /** A box stands right of those that feed it, as near to their middle as there is room. */
    private Box box(Label label, List<Box> before, String arrows) {
        long x = before.stream().mapToLong(one -> one.x() + COLUMN).max().orElse(2);
        long y = Math.round(before.stream().mapToLong(Box::y).average().orElse(2));
        for (Box other : drawn.stream()
                .filter(one -> one.x() == x)
                .sorted(Comparator.comparingLong(Box::y))
                .toList()) {
            y = Math.abs(other.y() - y) < ROW ? other.y() + ROW : y;
        }
        Box box = box(label.kind(), new Box(x, y), label.title(), label.detail());
        before.forEach(from -> arrow(arrows, from, box));
        return box;
    }

    private Box box(String kind, Box box, String title, String detail) {
        drawn.add(box);
        svg.box(kind, box.x(), box.y(), WIDTH, HEIGHT);
        svg.text("strong", box.x() + 10, box.y() + 20, title, LONGEST_TEXT - 5);
        svg.text("note", box.x() + 10, box.y() + 38, detail, LONGEST_TEXT);
        return box;
    }

    private void arrow(String kind, Box from, Box to) {
        svg.arrow(kind, from.x() + WIDTH, from.y() + HEIGHT / 2, to.x(), to.y() + HEIGHT / 2);
    }
}
