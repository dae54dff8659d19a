package dev.joingen.plan;

import dev.joingen.model.Field;
import dev.joingen.model.Formula;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Computes columns from each row that passes {@code where}, perhaps once for each element of an array.
 *
 * @param from the record that the formulas read
 */
public record SelectNode(
        Node input,
        BlockName block,
        StepName name,
        RecordPlan from,
        SelectNode.@Nullable Elements unnest,
        List<Formula> columns,
        @Nullable Formula where,
        RecordPlan result,
        boolean changes,
        String variable)
        implements Node {
    /** The array that is unnested, and the field by which the formulas read its element. */
    public record Elements(Formula array, Field element, boolean outer) {}

    @Override
    public Stream<Formula> formulas() {
        return Stream.of(
                        columns.stream(),
                        Stream.ofNullable(where),
                        Stream.ofNullable(unnest).map(Elements::array))
                .flatMap(formulas -> formulas);
    }

    @Override
    public Optional<String> ownClass() {
        return Optional.of(name.className());
    }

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
        return (unnest == null
                        ? "Computes the columns of " + block.label()
                        : "Makes a row of " + block.label() + " for each element of "
                                + unnest.array().text())
                + (where == null ? "." : ", where " + where.text() + ".");
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.select(this);
    }
}
