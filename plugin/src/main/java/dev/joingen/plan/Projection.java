package dev.joingen.plan;

import dev.joingen.model.Formula;
import dev.joingen.relation.Select;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a node must compute: the record's components, from each row that passes {@code where}. */
record Projection(List<Formula> columns, @Nullable Formula where, RecordPlan row) {
    static Projection of(Select select, RecordPlan row) {
        return new Projection(
                select.columns().stream().map(Select.Column::formula).toList(), select.where(), row);
    }

    Stream<Formula> formulas() {
        return Stream.concat(columns.stream(), Stream.ofNullable(where));
    }

    Projection withFormulas(UnaryOperator<Formula> change) {
        return new Projection(columns.stream().map(change).toList(), where == null ? null : change.apply(where), row);
    }
}
