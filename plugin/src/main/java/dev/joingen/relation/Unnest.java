package dev.joingen.relation;

import dev.joingen.model.Field;
import dev.joingen.model.Formula;
import java.util.List;

/**
 * Each row once for each element of an array, which is a further field.
 *
 * @param outer whether a NULL or empty array gives one row, with a NULL element
 */
public record Unnest(Relation input, Formula array, Field element, boolean outer) implements Relation {

    @Override
    public List<Relation> inputs() {
        return List.of(input);
    }

    @Override
    public Traits traits() {
        return input.traits().withUniqueKey(List.of());
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.unnest(this);
    }
}
