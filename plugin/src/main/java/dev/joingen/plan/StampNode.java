package dev.joingen.plan;

import java.util.List;
import java.util.Optional;

/** Gives the rows of an input with {@code time: processing} the time of their arrival. */
public record StampNode(Node input, InputPlan side, String variable) implements Node {

    @Override
    public List<Node> inputs() {
        return List.of(input);
    }

    @Override
    public Optional<String> uid() {
        return Optional.of(side.step().name() + "." + side.input().name() + ".stamp");
    }

    @Override
    public String sentence() {
        return "A row of " + side.input().name() + " gets the wall clock's time when it arrives.";
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.stamp(this);
    }
}
