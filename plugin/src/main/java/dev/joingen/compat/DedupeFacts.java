package dev.joingen.compat;

import dev.joingen.plan.DedupeNode;
import dev.joingen.relation.Input;
import java.util.stream.Stream;

/** A dedupe's fact. */
record DedupeFacts(DedupeNode node) implements NodeFacts {
    @Override
    public String owner() {
        return "dedupe";
    }

    @Override
    public Stream<Fact> facts() {
        Input input = node.side().input();
        return Stream.of(new Fact(
                "dedupe of " + input.name(),
                Notation.ofFields(node.relation().by()) + " within "
                        + Notation.of(node.relation().within())
                        + (input.dedupe() != null && input.dedupe().keepsLast() ? " keep last" : ""),
                input.span()));
    }
}
