package dev.joingen.plan;

import dev.joingen.check.Join;
import dev.joingen.spec.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * All that the emitter needs.
 *
 * @param rowTypes a record for each distinct {@code row} type
 */
public record Plan(Join join, List<StepPlan> steps, Map<Type.RowOf, RecordPlan> rowTypes) {
    public String joinClass() {
        return join.name() + "Join";
    }

    public String jobClass() {
        return join.name() + "Job";
    }

    public String shapesClass() {
        return join.name() + "Shapes";
    }

    public RecordPlan result() {
        return steps.get(steps.size() - 1).result();
    }

    /** The sides through which the spec's inputs enter, in order. */
    public List<SidePlan> inputs() {
        return Stream.concat(Stream.of(steps.get(0).left()), steps.stream().map(StepPlan::right))
                .toList();
    }

    public StepPlan stepOf(SidePlan side) {
        return steps.stream()
                .filter(step -> step.left().equals(side) || step.right().equals(side))
                .findFirst()
                .orElseThrow();
    }

    /** The simple names of all top-level classes. */
    public List<String> classes() {
        List<String> names = new ArrayList<>(List.of(joinClass(), jobClass(), shapesClass(), result().name()));
        inputs().forEach(side -> names.add(side.row().name()));
        steps.forEach(step -> names.add(step.className()));
        rowTypes.values().forEach(row -> names.add(row.name()));
        return names;
    }
}
