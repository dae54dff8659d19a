package dev.joingen.plan;

import dev.joingen.relation.View;
import java.util.List;
import java.util.Optional;

/**
 * A view's rows, which its input has made.
 *
 * @param accessor the method of the join's result that gives them
 */
public record ViewNode(Node input, View relation, String accessor, RecordPlan row) implements Node {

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
        return "The view " + relation.input().name() + ".";
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.view(this);
    }
}
