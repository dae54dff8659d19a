package dev.joingen.plan;

import dev.joingen.check.Output;
import dev.joingen.check.expr.Formula;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One output of a join. Where a spec has several, each is made from the last step's result.
 *
 * @param accessor the method of the join's result that gives its rows
 * @param columns over the last step's result, like {@code where}; none if that is the output itself
 */
public record OutputPlan(
        Output output,
        String accessor,
        RecordPlan row,
        List<Formula> columns,
        @Nullable Formula where) {
    public boolean isProjected() {
        return !columns.isEmpty();
    }
}
