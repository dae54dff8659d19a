package dev.joingen.plan;

import dev.joingen.model.Bound;
import java.util.List;
import java.util.Optional;

/**
 * Filters an input and sets its late rows aside, where no join step can: ahead of lookups that a timed step follows, and for a shared input.
 *
 * @param bounds of the operators that go by the input's time. Without any, it only filters.
 */
public record GateNode(Node input, InputPlan side, List<Bound> bounds, String variable) implements Node {
    public String prefix() {
        return side.step().name()
                + (side instanceof SharedInput ? "." + side.input().name() : "");
    }

    @Override
    public List<InputPlan> lateInputs() {
        return bounds.isEmpty() ? List.of() : List.of(side);
    }

    @Override
    public List<Node> inputs() {
        return List.of(input);
    }

    @Override
    public Optional<String> uid() {
        return bounds.isEmpty() ? Optional.empty() : Optional.of(prefix() + ".gate");
    }

    @Override
    public String sentence() {
        String name = side.input().name();
        if (bounds.isEmpty()) {
            return "Applies the filter of " + name + ".";
        }
        return "Late rows of " + name + " are set aside "
                + (side instanceof SharedInput ? "once, ahead of all that reads it." : "before they are looked up.");
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.gate(this);
    }
}
