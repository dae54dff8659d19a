package dev.joingen.plan;

import static java.util.Objects.requireNonNull;

import dev.joingen.check.Input;
import dev.joingen.check.Join;
import dev.joingen.check.expr.Field;
import dev.joingen.spec.Bound;
import dev.joingen.spec.Endpoint;
import dev.joingen.spec.Match;
import dev.joingen.spec.Type;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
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
public record Plan(Join join, List<StepPlan> steps, List<OutputPlan> outputs, Map<Type.RowOf, RecordPlan> rowTypes) {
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

    public String outputsClass() {
        return join.name() + "Outputs";
    }

    /** Whether an input's rows are of the user's own class. */
    public boolean takesClasses() {
        return join.streams().anyMatch(input -> input.origin() != null);
    }

    /** The method of the join's class that takes generated records. */
    public String recordsMethod() {
        return takesClasses() ? "joinRecords" : "join";
    }

    /** Whether the rows' order of arrival decides between those of one time. */
    public boolean isOrdered(SidePlan side) {
        return side.input().dedupe() != null || stepOf(side).match() != Match.ALL;
    }

    /** The earlier input whose source a job reads for this one too: the same source, with the same fields and time. */
    public Optional<SidePlan> twin(SidePlan side) {
        return inputs().stream()
                .filter(other -> join.hasJob() && reading(other).equals(reading(side)))
                .findFirst()
                .filter(first -> !first.equals(side)
                        && first.role() == SidePlan.Role.STREAM
                        && side.role() == SidePlan.Role.STREAM);
    }

    private List<?> reading(SidePlan side) {
        Input input = side.input();
        Endpoint source = requireNonNull(input.source());
        Input.Time time = input.time();
        return Arrays.asList(
                source.kind(),
                source.options(),
                isOrdered(side),
                side.role(),
                input.given().stream()
                        .map(field -> Arrays.asList(
                                field.name(),
                                field.type(),
                                field.nullable(),
                                field.format(),
                                field.from(),
                                field.metadata()))
                        .toList(),
                input.primaryKey().stream().map(Field::name).toList(),
                time == null
                        ? null
                        : Arrays.asList(
                                time.field().isComputed()
                                        ? time.field()
                                        : time.field().name(),
                                time.delay(),
                                time.idle(),
                                time.maxDrift(),
                                time.maxAhead()));
    }

    /** The resource with the input's own Avro schema, if its source has Avro that the schema's defaults and aliases apply to. */
    public Optional<String> readerSchema(SidePlan side) {
        Input input = side.input();
        return input.readerSchema() != null
                        && input.source() != null
                        && input.source().format().startsWith("avro")
                ? Optional.of(
                        join.packageName().replace('.', '/') + "/" + side.row().name() + ".avsc")
                : Optional.empty();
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
        return input.input().dedupe() != null || isGated(input);
    }

    /** Whether a step sets its late rows aside. */
    public boolean isGated(SidePlan input) {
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
        outputs.stream()
                .filter(OutputPlan::isProjected)
                .forEach(output -> names.add(output.row().name()));
        if (outputs.get(0).isProjected()) {
            names.add(outputsClass());
        }
        return names;
    }
}
