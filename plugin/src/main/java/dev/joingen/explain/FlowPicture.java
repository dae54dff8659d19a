package dev.joingen.explain;

import static java.util.Objects.requireNonNull;

import dev.joingen.model.Endpoint;
import dev.joingen.plan.Node;
import dev.joingen.plan.Plan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;

/** Draws the way of a plan's rows: inputs on the left, then its steps, then its sinks. */
final class FlowPicture {
    private static final int WIDTH = 190;
    private static final int HEIGHT = 48;
    private static final int COLUMN = WIDTH + 60;
    private static final int ROW = HEIGHT + 22;
    private static final int LONGEST_TEXT = 27;

    private final Svg svg = new Svg();
    private final List<Box> drawn = new ArrayList<>();

    /** A box's top left corner. */
    private record Box(long x, long y) {}

    private FlowPicture() {}

    static String of(Plan plan) {
        return new FlowPicture().draw(plan);
    }

    /** A node that has no box of its own stands for the box before it. */
    private String draw(Plan plan) {
        IdentityHashMap<Node, Box> boxes = new IdentityHashMap<>();
        for (Node node : plan.nodes()) {
            List<Box> before = node.inputs().stream()
                    .map(input -> requireNonNull(boxes.get(input)))
                    .toList();
            boxes.put(
                    node,
                    node.accept(new FlowLabel.OfNode(plan))
                            .map(label -> box(label, before, "flow"))
                            .orElseGet(() -> before.get(0)));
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
                    new FlowLabel("end", "late rows", plan.spec().hasJob() ? sink : "a DataStream"),
                    gates.subList(gates.size() - 1, gates.size()),
                    "aside");
        }
        return svg.markup(
                "The data flow of " + plan.spec().name(),
                drawn.stream().mapToLong(Box::x).max().orElseThrow() + WIDTH + 2,
                drawn.stream().mapToLong(Box::y).max().orElseThrow() + HEIGHT + 2);
    }

    /** A box stands right of those that feed it, as near to their middle as there is room. */
    private Box box(FlowLabel label, List<Box> before, String arrows) {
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
