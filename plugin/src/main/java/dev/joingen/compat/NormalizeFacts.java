package dev.joingen.compat;

import dev.joingen.plan.NormalizeNode;
import dev.joingen.relation.Input;
import java.util.stream.Stream;

/** What the saved rows of a changing input depend on, where a block reads it. */
record NormalizeFacts(NormalizeNode node) implements NodeFacts {
    @Override
    public String owner() {
        return "changes";
    }

    @Override
    public Stream<Fact> facts() {
        Input input = node.side().input();
        return Stream.of(new Fact("expiry of " + input.name(), node.ttl() == null ? "forever" : "ttl", input.span()));
    }
}
