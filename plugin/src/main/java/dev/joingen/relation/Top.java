package dev.joingen.relation;

import dev.joingen.model.Field;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Each group's first rows.
 *
 * @param fields one for each of the input's columns. The grouping and the order read these.
 * @param order every field that tells two rows apart
 * @param place the field with a row's place in its group, or null
 */
public record Top(
        Select input,
        List<Field> fields,
        Grouping grouping,
        List<Top.Key> order,
        int rows,
        @Nullable Field place) implements Relation {
    /** A field that rows are sorted by. */
    public record Key(Field field, boolean descending) {}

    @Override
    public List<Relation> inputs() {
        return List.of(input);
    }

    @Override
    public Traits traits() {
        Stream<Field> by = grouping.by().stream().flatMap(key -> key.expr().fields());
        return Traits.ofGroups(
                grouping,
                rows == 1
                        ? by.toList()
                        : place == null
                                ? List.of()
                                : Stream.concat(by, Stream.of(place)).toList());
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.top(this);
    }
}
