package dev.joingen.plan;

import static java.util.Objects.requireNonNull;

import dev.joingen.format.Format;
import dev.joingen.model.Type;
import dev.joingen.relation.CheckedSpec;
import dev.joingen.relation.Input;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * All that is generated for a spec.
 *
 * @param nodes each after those that feed it
 * @param rowTypes a record for each distinct {@code row} type
 */
public record Plan(CheckedSpec spec, List<Node> nodes, Map<Type.RowOf, RecordPlan> rowTypes, String supportPackage) {
    public String joinClass() {
        return spec.name() + "Join";
    }

    public String jobClass() {
        return spec.name() + "Job";
    }

    public String shapesClass() {
        return spec.name() + "Shapes";
    }

    public String outputsClass() {
        return spec.name() + "Outputs";
    }

    /** Whether an input's rows are of the user's own class. */
    public boolean takesClasses() {
        return spec.streams().anyMatch(input -> input.origin() != null);
    }

    /** The method of the join's class that takes generated records. */
    public String recordsMethod() {
        return takesClasses() ? "joinRecords" : "join";
    }

    private <N extends Node> Stream<N> all(Class<N> kind) {
        return nodes.stream().filter(kind::isInstance).map(kind::cast);
    }

    public List<ScanNode> scans() {
        return all(ScanNode.class).toList();
    }

    public List<JoinNode> steps() {
        return all(JoinNode.class).toList();
    }

    public List<SelectNode> outputs() {
        return all(SelectNode.class).toList();
    }

    /** The sides through which the spec's inputs enter, in order. */
    public List<SidePlan> inputs() {
        return all(ScanNode.class).map(ScanNode::side).toList();
    }

    /** It is empty for an earlier step's result. */
    public Optional<ScanNode> scanOf(SidePlan side) {
        return all(ScanNode.class).filter(scan -> scan.side().equals(side)).findFirst();
    }

    public JoinNode lastStep() {
        return steps().get(steps().size() - 1);
    }

    public RecordPlan result() {
        return lastStep().result();
    }

    public boolean givesChanges() {
        return spec.givesChanges();
    }

    /** The nodes that set the input's late rows aside, the last one first. */
    public List<Node> lateAt(SidePlan input) {
        List<Node> places = new ArrayList<>(
                nodes.stream().filter(node -> node.lateInputs().contains(input)).toList());
        Collections.reverse(places);
        return places;
    }

    public boolean canBeLate(SidePlan input) {
        return !lateAt(input).isEmpty();
    }

    /** Whether the join goes by the time that the input's rows bring, and so needs their watermarks. */
    public boolean needsWatermarks(SidePlan input) {
        return canBeLate(input) && !input.input().isStampedOnArrival();
    }

    /** The resource with the input's own Avro schema, if that schema's defaults and aliases apply to its source. */
    public Optional<String> readerSchema(SidePlan side) {
        Input input = side.input();
        return input.readerSchema() != null
                        && input.source() != null
                        && input.source().formatHas(Format.Trait.READER_SCHEMA)
                ? Optional.of(
                        spec.packageName().replace('.', '/') + "/" + side.row().name() + ".avsc")
                : Optional.empty();
    }

    /** The longest that an unbounded step keeps a row, unless one keeps some for ever. */
    public Optional<Duration> longestTtl() {
        List<SidePlan.Retention> kept = all(JoinNode.class)
                .filter(step -> step.bound().retracts())
                .flatMap(step -> Stream.of(step.left().retention(), step.right().retention()))
                .toList();
        return kept.stream().anyMatch(one -> one.ttl() == null)
                ? Optional.empty()
                : kept.stream().map(one -> requireNonNull(one.ttl())).max(Comparator.naturalOrder());
    }

    /** All top-level records. */
    public List<RecordPlan> records() {
        return Stream.of(
                        inputs().stream().map(SidePlan::row),
                        rowTypes.values().stream(),
                        all(JoinNode.class).map(JoinNode::result),
                        all(SelectNode.class).filter(SelectNode::isProjected).map(SelectNode::row))
                .flatMap(records -> records)
                .toList();
    }

    /** The simple names of all top-level classes. */
    public List<String> classes() {
        return Stream.of(
                        Stream.of(joinClass(), jobClass(), shapesClass()),
                        records().stream().map(RecordPlan::name),
                        all(JoinNode.class).map(JoinNode::className),
                        spec.unnamedOutput().isPresent() ? Stream.<String>empty() : Stream.of(outputsClass()))
                .flatMap(names -> names)
                .toList();
    }
}
