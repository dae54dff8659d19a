package dev.joingen.plan;

import dev.joingen.model.Formula;
import dev.joingen.relation.Output;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes one output from the last step's results.
 *
 * @param accessor the method of the join's result that gives its rows
 * @param columns over the last step's result, like {@code where}; none if the step itself computes the output
 */
public record SelectNode(
        Node input,
        Output output,
        String accessor,
        RecordPlan row,
        List<Formula> columns,
        @Nullable Formula where) implements Node {
    /** Whether it is an operator of its own, and not fused into the last step. */
    public boolean isProjected() {
        return !columns.isEmpty();
    }

    @Override
    public List<Node> inputs() {
        return List.of(input);
    }

    @Override
    public Optional<String> uid() {
        return Optional.empty();
    }

    @Override
    public String sentence() {
        return "Makes the output" + (output.name().isEmpty() ? "" : " " + output.name()) + " from the join's results.";
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.select(this);
    }
}
