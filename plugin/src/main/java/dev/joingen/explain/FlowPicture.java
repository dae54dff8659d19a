package dev.joingen.explain;

import static java.util.Objects.requireNonNull;

import dev.joingen.check.Join;
import dev.joingen.check.Output;
import dev.joingen.emit.Prose;
import dev.joingen.plan.Plan;
import dev.joingen.plan.SidePlan;
import dev.joingen.plan.StepPlan;
import dev.joingen.spec.Endpoint;

/** Draws the way of a plan's rows: inputs on the left, then its steps, then its sinks. */
final class FlowPicture {
    private static final int WIDTH = 190;
    private static final int HEIGHT = 48;
    private static final int COLUMN = WIDTH + 60;
    private static final int ROW = HEIGHT + 22;
    private static final int LONGEST_TEXT = 27;

    private final Svg svg = new Svg();

    /** A box's top left corner. */
    private record Node(long x, long y) {}

    private FlowPicture() {}

    static String of(Plan plan) {
        return new FlowPicture().draw(plan);
    }

    private String draw(Plan plan) {
        Join join = plan.join();
        Node last = input(plan.inputs().get(0), 0);
        int steps = plan.steps().size();
        for (int i = 0; i < steps; i++) {
            StepPlan step = plan.steps().get(i);
            Node node = node(
                    "step",
                    i + 1,
                    i + (i == 0 ? 0.5 : 1),
                    step.type() + " " + step.bound().key() + " join",
                    step.strategy() + ", on " + Prose.keys(step));
            arrow("flow", last, node);
            arrow("flow", input(step.right(), i + 1), node);
            last = node;
        }
        boolean late = plan.inputs().stream().anyMatch(side -> plan.canBeLate(side) && !plan.stamps(side));
        int ends = join.outputs().size() + (late ? 1 : 0);
        double row = Math.max(0, (steps == 1 ? 0.5 : steps) - (ends - 1) / 2.0);
        for (Output output : join.outputs()) {
            String title = !output.name().isEmpty() ? output.name() : plan.givesChanges() ? "changelog" : "output";
            arrow(
                    "flow",
                    last,
                    node(
                            "end",
                            steps + 1,
                            row + join.outputs().indexOf(output),
                            title,
                            join.hasJob() ? Prose.endpoint(output.sink()) : "a DataStream"));
        }
        if (late) {
            boolean kept = join.late() != null && join.late().kind() != Endpoint.Kind.DROP;
            arrow(
                    "aside",
                    last,
                    node(
                            "end",
                            steps + 1,
                            row + ends - 1,
                            "late rows",
                            !join.hasJob()
                                    ? "a DataStream"
                                    : kept ? Prose.endpoint(requireNonNull(join.late())) : "counted and dropped"));
        }
        return svg.markup(
                "The data flow of " + join.name(),
                (long) COLUMN * (steps + 1) + WIDTH + 4,
                Math.round(ROW * Math.max(steps, row + ends - 1)) + HEIGHT + 4);
    }

    private Node input(SidePlan side, int row) {
        Endpoint source = side.input().source();
        return node(
                "end",
                0,
                row,
                side.input().name(),
                source != null
                        ? Prose.endpoint(source)
                        : side.role() == SidePlan.Role.TABLE ? "a LookupTable" : "a DataStream");
    }

    private Node node(String kind, int column, double row, String title, String detail) {
        Node node = new Node(2 + (long) COLUMN * column, 2 + Math.round(ROW * row));
        svg.box(kind, node.x(), node.y(), WIDTH, HEIGHT);
        svg.text("strong", node.x() + 10, node.y() + 20, title, LONGEST_TEXT - 5);
        svg.text("note", node.x() + 10, node.y() + 38, detail, LONGEST_TEXT);
        return node;
    }

    private void arrow(String kind, Node from, Node to) {
        svg.arrow(kind, from.x() + WIDTH, from.y() + HEIGHT / 2, to.x(), to.y() + HEIGHT / 2);
    }
}
