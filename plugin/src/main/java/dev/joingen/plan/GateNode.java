package dev.joingen.plan;

import dev.joingen.model.Bound;
import java.util.List;
import java.util.Optional;

/**
 * Sets the first input's late rows aside where a chain begins with lookups, so that none is late for the timed step.
 *
 * @param bound that of the first timed step
 */
public record GateNode(Node input, SidePlan side, Bound bound, String variable) implements Node {
    @Override
    public List<SidePlan> lateInputs() {
        return List.of(side);
    }

    @Override
    public List<Node> inputs() {
        return List.of(input);
    }

    @Override
    public Optional<String> uid() {
        return Optional.of(side.step().name() + ".gate");
    }

    @Override
    public String sentence() {
        return "Late rows of " + side.input().name() + " are set aside before they are looked up.";
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.gate(this);
    }
}
