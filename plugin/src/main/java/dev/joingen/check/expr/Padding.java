package dev.joingen.check.expr;

import dev.joingen.model.Expr;
import dev.joingen.model.Op;
import dev.joingen.model.Routine;
import java.util.Set;

/** What becomes of a test where an outer join has filled some inputs' fields with NULL. */
public record Padding(Set<String> inputs) {

    /** Whether no such row can pass. Where that is not certain, it is false. */
    public boolean fails(Expr test) {
        return never(test, true);
    }

    private boolean never(Expr test, boolean truth) {
        if (isNull(test)) {
            return true;
        }
        if (!(test instanceof Expr.Call call)) {
            return false;
        }
        return switch (call.op()) {
            case AND, OR ->
                (call.op() == Op.AND) == truth
                        ? call.args().stream().anyMatch(arg -> never(arg, truth))
                        : call.args().stream().allMatch(arg -> never(arg, truth));
            case NOT -> never(call.arg(0), !truth);
            case IS_NULL -> !truth && isNull(call.arg(0));
            case IS_TRUE, IS_FALSE -> truth && never(call.arg(0), call.op() == Op.IS_TRUE);
            default -> false;
        };
    }

    private boolean isNull(Expr value) {
        return value.match(
                ref -> inputs.contains(ref.field().input()),
                bound -> false,
                literal -> false,
                this::givesNull,
                invocation -> !invocation.routine().has(Routine.Trait.TAKES_NULL)
                        && invocation.args().stream().anyMatch(this::isNull));
    }

    private boolean givesNull(Expr.Call call) {
        return switch (call.op()) {
            case IS_NULL, IS_TRUE, IS_FALSE, CASE, FUNCTION, ARRAY, ROW -> false;
            case AND, OR, COALESCE -> call.args().stream().allMatch(this::isNull);
            default -> call.args().stream().anyMatch(this::isNull);
        };
    }
}
