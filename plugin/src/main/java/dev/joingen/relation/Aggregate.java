package dev.joingen.relation;

import dev.joingen.model.AggregateCall;
import dev.joingen.model.Field;
import dev.joingen.model.Formula;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row for each group of the rows that pass {@code where}. Its fields are the keys and the calls' results.
 *
 * @param keys a field for each expression of the grouping's {@code by}
 */
public record Aggregate(
        Relation input, @Nullable Formula where, Grouping grouping, List<Field> keys, List<AggregateCall> calls)
        implements Relation {
    /** All that it reads of its input's rows. */
    public Stream<Formula> formulas() {
        return Stream.of(
                        Stream.ofNullable(where),
                        grouping.formulas(),
                        calls.stream().flatMap(AggregateCall::formulas))
                .flatMap(formulas -> formulas);
    }

    @Override
    public List<Relation> inputs() {
        return List.of(input);
    }

    @Override
    public Traits traits() {
        return Traits.ofGroups(grouping, keys);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.aggregate(this);
    }

    /** The same aggregate, reading its rows in another way. */
    public Aggregate withFormulas(UnaryOperator<Formula> change) {
        return new Aggregate(
                input,
                where == null ? null : change.apply(where),
                grouping.withFormulas(change),
                keys,
                calls.stream().map(call -> call.withFormulas(change)).toList());
    }
}
