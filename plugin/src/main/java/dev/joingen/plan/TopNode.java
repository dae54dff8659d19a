package dev.joingen.plan;

import dev.joingen.model.Formula;
import dev.joingen.relation.Grouping;
import dev.joingen.relation.Top;
import java.util.List;
import java.util.Optional;

/**
 * Keeps each group's first rows, in two phases.
 *
 * @param from the record of the selected columns, which it stores
 * @param columns over that record and the window
 */
public record TopNode(
        Node input,
        BlockName block,
        StepName name,
        RecordPlan from,
        Top relation,
        RecordPlan key,
        List<Formula> columns,
        RecordPlan result,
        String variable)
        implements Node {
    public Grouping grouping() {
        return relation.grouping();
    }

    /** Whether its rows can be taken back. */
    public boolean takesChanges() {
        return relation.input().traits().changes();
    }

    @Override
    public Optional<String> ownClass() {
        return Optional.of(name.className());
    }

    @Override
    public List<Node> inputs() {
        return List.of(input);
    }

    @Override
    public Optional<String> uid() {
        return Optional.of(name.name() + ".");
    }

    @Override
    public String sentence() {
        Top.Key first = relation.order().get(0);
        return "Keeps the first " + (relation.rows() == 1 ? "row" : relation.rows() + " rows") + " of " + block.label()
                + " by " + (first.descending() ? "descending " : "")
                + first.field().name() + ", " + grouping().sentence() + ".";
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.top(this);
    }

    @Override
    public boolean hasBuffer() {
        return true;
    }
}
