package dev.joingen.plan;

import static java.util.Objects.requireNonNull;

import dev.joingen.check.Input;
import dev.joingen.check.Join;
import dev.joingen.spec.Bound;
import dev.joingen.spec.Type;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * All that the emitter needs.
 *
 * @param rowTypes a record for each distinct {@code row} type
 */
public record Plan(Join join, List<StepPlan> steps, Map<Type.RowOf, RecordPlan> rowTypes) {
    private static final Duration NO_LIMIT = Duration.ofDays(365L * 10_000);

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

    /** Whether the join stamps the input's rows. Without a step that needs time, it does not. */
    public boolean stamps(SidePlan input) {
        return input.input().isStampedOnArrival() && canBeLate(input);
    }

    /** An input without a {@code max_drift} is never paused, but the others must know its watermark. */
    public Optional<Duration> drift(SidePlan side) {
        Input.Time time = side.input().time();
        boolean aligns = join.inputs().stream()
                .anyMatch(input -> input.time() != null && input.time().maxDrift() != null);
        return time == null
                        || !aligns
                        || side.role() == SidePlan.Role.RESULT
                        || side.input().isStampedOnArrival()
                ? Optional.empty()
                : Optional.of(Objects.requireNonNullElse(time.maxDrift(), NO_LIMIT));
    }

    /** The longest that an unbounded step keeps a row, unless one keeps some for ever. */
    public Optional<Duration> longestTtl() {
        List<SidePlan.Keep> kept = steps.stream()
                .filter(step -> step.bound() instanceof Bound.Unbounded)
                .flatMap(step -> Stream.of(step.left().keep(), step.right().keep()))
                .toList();
        return kept.stream().anyMatch(keep -> keep.ttl() == null)
                ? Optional.empty()
                : kept.stream().map(keep -> requireNonNull(keep.ttl())).max(Comparator.naturalOrder());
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
