package dev.joingen.plan;

import dev.joingen.relation.Output;
import java.util.List;
import java.util.Optional;

/**
 * An output's rows, which its input has made.
 *
 * @param accessor the method of the join's result that gives them
 */
public record OutputNode(Node input, Output output, String accessor, RecordPlan row) implements Node {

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
        return output.name().isEmpty() ? "The rows of the result." : "The output " + output.name() + ".";
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.output(this);
    }
}
