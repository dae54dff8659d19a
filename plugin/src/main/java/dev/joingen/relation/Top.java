package dev.joingen.relation;

import dev.joingen.model.Field;
import java.util.List;

/**
 * Each group's first rows.
 *
 * @param fields one for each of the input's columns. The grouping and the order read these.
 * @param order every field that tells two rows apart
 */
public record Top(Select input, List<Field> fields, Grouping grouping, List<Top.Key> order, int rows)
        implements Relation {
    /** A field that rows are sorted by. */
    public record Key(Field field, boolean descending) {}

    @Override
    public List<Relation> inputs() {
        return List.of(input);
    }

    @Override
    public Traits traits() {
        return Traits.ofGroups(
                grouping,
                rows == 1
                        ? grouping.by().stream()
                                .flatMap(key -> key.expr().fields())
                                .toList()
                        : List.of());
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.top(this);
    }
}
