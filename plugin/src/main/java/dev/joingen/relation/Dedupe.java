package dev.joingen.relation;

import dev.joingen.model.Field;
import java.time.Duration;
import java.util.List;

/** Rows less their repeats: those that have the same values as a kept row that is at most {@code within} older. */
public record Dedupe(Relation input, List<Field> by, Duration within) implements Relation {
    @Override
    public List<Relation> inputs() {
        return List.of(input);
    }

    @Override
    public Traits traits() {
        return input.traits();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.dedupe(this);
    }
}
