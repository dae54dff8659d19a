package dev.joingen.plan;

import dev.joingen.model.Formula;
import dev.joingen.relation.Input;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A part of a job: one operator, or a few that belong together. A node says what is generated for it, and what it stores. */
public sealed interface Node
        permits ScanNode,
                StampNode,
                DedupeNode,
                GateNode,
                NormalizeNode,
                JoinNode,
                HoldBackNode,
                SelectNode,
                UnionNode,
                AggregateNode,
                OverNode,
                TopNode,
                ViewNode,
                OutputNode {
    /** One method for each kind, so that the emitter, the explanation and the lock do not compile until they know a new one. */
    interface Visitor<R> {
        R scan(ScanNode scan);

        R stamp(StampNode stamp);

        R dedupe(DedupeNode dedupe);

        R gate(GateNode gate);

        R join(JoinNode join);

        R holdBack(HoldBackNode holdBack);

        R normalize(NormalizeNode normalize);

        R select(SelectNode select);

        R aggregate(AggregateNode aggregate);

        R top(TopNode top);

        R union(UnionNode union);

        R over(OverNode over);

        R view(ViewNode view);

        R output(OutputNode output);
    }

    /**
     * Rows that a node keeps in state.
     *
     * @param migrates whether saved rows can be read after a field has come or gone
     */
    record Stored(Input input, List<RecordPlan.Component> fields, boolean migrates) {}

    List<Node> inputs();

    /** What the UIDs of its operators with state begin with. It is empty if there are none. */
    Optional<String> uid();

    /** What it does, for a comment or an explanation. */
    String sentence();

    <R> R accept(Visitor<R> visitor);

    /** The expressions that it evaluates. */
    default Stream<Formula> formulas() {
        return Stream.empty();
    }

    /** The generated class that holds them, if it has one of its own. */
    default Optional<String> ownClass() {
        return Optional.empty();
    }

    /** Whether it has an operator that takes a share of {@code joingen.buffer-size}. */
    default boolean hasBuffer() {
        return false;
    }

    default List<Stored> stored() {
        return List.of();
    }

    /** The spec's inputs whose late rows it sets aside. */
    default List<InputPlan> lateInputs() {
        return List.of();
    }
}
