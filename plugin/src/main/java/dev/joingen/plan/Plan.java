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

    public boolean givesChanges() {
        return steps.get(steps.size() - 1).link().givesChanges();
    }

    public List<StepPlan> timedSteps() {
        return steps.stream().filter(step -> step.bound().needsTime()).toList();
    }

    /** Whether the first input's late rows must be set aside ahead of the lookups that come before its first timed step. */
    public boolean gatesBeforeLookups() {
        return !steps.get(0).bound().needsTime() && !timedSteps().isEmpty();
    }

    public boolean canBeLate(SidePlan input) {
        return input.timed()
                || (gatesBeforeLookups() && input.equals(steps.get(0).left()));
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
        steps.subList(1, steps.size())
                .forEach(step -> names.add(step.left().row().name()));
        rowTypes.values().forEach(row -> names.add(row.name()));
        return names;
    }
}
