package dev.joingen.relation;

import dev.joingen.model.Formula;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Columns that are computed from each row that passes {@code where}. */
public record Select(
        Relation input, List<Column> columns, @Nullable Formula where) implements Relation {
    /** A column of the result. */
    public record Column(String name, Formula formula) {}

    /** Those of the columns, and then {@code where}. */
    public Stream<Formula> formulas() {
        return Stream.concat(columns.stream().map(Column::formula), Stream.ofNullable(where));
    }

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
        return visitor.select(this);
    }
}
