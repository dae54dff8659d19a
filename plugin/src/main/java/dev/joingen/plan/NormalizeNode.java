package dev.joingen.plan;

import dev.joingen.model.Words;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes a changing input's changes exact for the blocks that read it: a retraction brings the whole row that goes.
 *
 * @param ttl for how long a row is remembered, or null for ever
 */
public record NormalizeNode(
        Node input, InputPlan side, @Nullable Duration ttl, String variable) implements Node {
    public String prefix() {
        return side.step().name() + "." + side.input().name();
    }

    @Override
    public List<Stored> stored() {
        return List.of(new Stored(
                side.input(),
                side.row().components(),
                !side.input().primaryKey().isEmpty()));
    }

    @Override
    public List<Node> inputs() {
        return List.of(input);
    }

    @Override
    public Optional<String> uid() {
        return Optional.of(prefix() + ".");
    }

    @Override
    public String sentence() {
        return "Keeps each row of " + side.input().name() + (ttl == null ? "" : " for " + Words.length(ttl))
                + ", to take it back when it is replaced or deleted.";
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.normalize(this);
    }

    @Override
    public boolean hasBuffer() {
        return true;
    }
}
