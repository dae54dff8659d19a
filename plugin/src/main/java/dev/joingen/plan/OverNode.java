package dev.joingen.plan;

import dev.joingen.model.Formula;
import dev.joingen.relation.Over;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Gives each row the aggregates of its frame.
 *
 * @param from the record that it stores
 * @param columns over that record and the results of the relation's calls
 */
public record OverNode(
        Node input,
        BlockName block,
        StepName name,
        RecordPlan from,
        Over relation,
        RecordPlan key,
        List<Formula> columns,
        RecordPlan result,
        String variable)
        implements Node {
    @Override
    public Stream<Formula> formulas() {
        return columns.stream();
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
        return "Gives each row of " + block.label() + " the aggregates of " + relation.frame() + ", "
                + relation.grouping().sentence() + ".";
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.over(this);
    }

    @Override
    public boolean hasBuffer() {
        return true;
    }
}
