package dev.joingen.plan;

import dev.joingen.model.Formula;
import dev.joingen.relation.Aggregate;
import dev.joingen.relation.Grouping;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Folds rows into groups, in two phases.
 *
 * @param written as the spec has it
 * @param relation the same with formulas that read the record {@code from}
 * @param columns over the keys, the calls' results and the window, like {@code having}
 */
public record AggregateNode(
        Node input,
        BlockName block,
        StepName name,
        RecordPlan from,
        Aggregate written,
        Aggregate relation,
        RecordPlan key,
        List<Formula> columns,
        @Nullable Formula having,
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
    public Stream<Formula> formulas() {
        return Stream.of(relation.formulas(), columns.stream(), Stream.ofNullable(having))
                .flatMap(formulas -> formulas);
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
        return "Aggregates the rows of " + block.label() + ", " + grouping().sentence() + ".";
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.aggregate(this);
    }

    @Override
    public boolean hasBuffer() {
        return true;
    }
}
