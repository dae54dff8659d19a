package dev.joingen.explain;

import static java.util.Objects.requireNonNull;

import dev.joingen.model.Endpoint;
import dev.joingen.plan.JoinNode;
import dev.joingen.plan.Plan;
import dev.joingen.plan.SidePlan;
import dev.joingen.relation.CheckedSpec;
import dev.joingen.relation.Output;

/** Draws the way of a plan's rows: inputs on the left, then its steps, then its sinks. */
final class FlowPicture {
    private static final int WIDTH = 190;
    private static final int HEIGHT = 48;
    private static final int COLUMN = WIDTH + 60;
    private static final int ROW = HEIGHT + 22;
    private static final int LONGEST_TEXT = 27;

    private final Svg svg = new Svg();

    /** A box's top left corner. */
    private record Box(long x, long y) {}

    private FlowPicture() {}

    static String of(Plan plan) {
        return new FlowPicture().draw(plan);
    }

    private String draw(Plan plan) {
        CheckedSpec join = plan.spec();
        Box last = input(plan.inputs().get(0), 0);
        int steps = plan.steps().size();
        for (int i = 0; i < steps; i++) {
            JoinNode step = plan.steps().get(i);
            Box box = box(
                    "step",
                    i + 1,
                    i + (i == 0 ? 0.5 : 1),
                    step.type() + " " + step.bound().key() + " join",
                    step.strategy() + ", on " + step.keysText());
            arrow("flow", last, box);
            arrow("flow", input(step.right(), i + 1), box);
            last = box;
        }
        boolean late = plan.inputs().stream().anyMatch(plan::needsWatermarks);
        int ends = join.outputs().size() + (late ? 1 : 0);
        double row = Math.max(0, (steps == 1 ? 0.5 : steps) - (ends - 1) / 2.0);
        for (Output output : join.outputs()) {
            String title = !output.name().isEmpty() ? output.name() : plan.givesChanges() ? "changelog" : "output";
            arrow(
                    "flow",
                    last,
                    box(
                            "end",
                            steps + 1,
                            row + join.outputs().indexOf(output),
                            title,
                            join.hasJob() ? EndpointText.of(output.sink()) : "a DataStream"));
        }
        if (late) {
            boolean kept = join.late() != null && join.late().kind() != Endpoint.Kind.DROP;
            arrow(
                    "aside",
                    last,
                    box(
                            "end",
                            steps + 1,
                            row + ends - 1,
                            "late rows",
                            !join.hasJob()
                                    ? "a DataStream"
                                    : kept ? EndpointText.of(requireNonNull(join.late())) : "counted and dropped"));
        }
        return svg.markup(
                "The data flow of " + join.name(),
                (long) COLUMN * (steps + 1) + WIDTH + 4,
                Math.round(ROW * Math.max(steps, row + ends - 1)) + HEIGHT + 4);
    }

    private Box input(SidePlan side, int row) {
        Endpoint source = side.input().source();
        return box(
                "end",
                0,
                row,
                side.input().name(),
                source != null
                        ? EndpointText.of(source)
                        : side.role() == SidePlan.Role.TABLE ? "a LookupTable" : "a DataStream");
    }

    private Box box(String kind, int column, double row, String title, String detail) {
        Box box = new Box(2 + (long) COLUMN * column, 2 + Math.round(ROW * row));
        svg.box(kind, box.x(), box.y(), WIDTH, HEIGHT);
        svg.text("strong", box.x() + 10, box.y() + 20, title, LONGEST_TEXT - 5);
        svg.text("note", box.x() + 10, box.y() + 38, detail, LONGEST_TEXT);
        return box;
    }

    private void arrow(String kind, Box from, Box to) {
        svg.arrow(kind, from.x() + WIDTH, from.y() + HEIGHT / 2, to.x(), to.y() + HEIGHT / 2);
    }
}
