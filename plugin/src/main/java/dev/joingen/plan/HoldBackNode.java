package dev.joingen.plan;

import dev.joingen.model.Words;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Delays the watermark behind a step's results, so that none of them is late for the next timed step. */
public record HoldBackNode(JoinNode input, Duration length, String variable) implements Node {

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
        return length.isZero()
                ? "The results of " + input.label() + " never count as idle, since the step may still hold rows."
                : "After " + input.label() + ", the watermark is held back by " + Words.length(length)
                        + ", so that no result is late for what follows.";
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.holdBack(this);
    }
}
