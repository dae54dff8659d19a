package dev.joingen.relation;

import dev.joingen.model.Expr;
import dev.joingen.model.Formula;
import java.util.List;

/**
 * All rows of its branches, as with SQL's {@code UNION ALL}.
 *
 * @param input its columns as fields
 * @param branches each has a column for each of those fields
 */
public record Union(Input input, List<Select> branches) implements Relation {
    /** Those of the inputs or views. */
    public List<String> names() {
        return branches.stream().map(branch -> branch.traits().first().name()).toList();
    }

    /** A formula over the union's fields, for the rows of one branch. */
    public Formula onBranch(Formula formula, Select branch) {
        return formula.with(formula.expr()
                .replacing(leaf -> branch.columns()
                        .get(input.fields().indexOf(((Expr.Ref) leaf).field()))
                        .formula()
                        .expr()));
    }

    @Override
    public List<Relation> inputs() {
        return List.copyOf(branches);
    }

    @Override
    public Traits traits() {
        return Traits.of(input);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.union(this);
    }
}
