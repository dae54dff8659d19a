package dev.joingen.plan;

import dev.joingen.model.Words;
import dev.joingen.relation.Union;
import java.util.List;
import java.util.Optional;

/**
 * Merges branches that have one record. Those that change come first: Flink gives a union the parallelism of its first stream, and their order must stay.
 *
 * @param changing how many of the inputs change
 */
public record UnionNode(List<Node> inputs, int changing, BlockName block, Union relation, String variable)
        implements Node {
    @Override
    public Optional<String> uid() {
        return Optional.empty();
    }

    @Override
    public String sentence() {
        return "Merges the rows of " + Words.list(relation.names(), "and") + ".";
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.union(this);
    }
}
