package dev.joingen.function;

import dev.joingen.diagnostic.Mistake;
import dev.joingen.model.Coercion;
import dev.joingen.model.Expr;
import dev.joingen.model.Op;
import dev.joingen.model.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Types the functions that take values of any type. */
final class ValueRules {
    private ValueRules() {}

    static Expr cast(Arguments arguments) {
        Type target = (arguments.count() == 2 ? arguments.typeName(1) : Optional.<Type>empty())
                .orElseThrow(() -> new Mistake(arguments.span(), "write CAST(value AS type)"));
        Expr value = arguments.value(0);
        if (!Coercion.canCast(value.type(), target)) {
            throw new Mistake(
                    arguments.span().through(arguments.span(1)), "cannot CAST " + value.type() + " to " + target);
        }
        return Coercion.cast(value, target);
    }

    /** The values after one that cannot be NULL are left out. */
    static Expr coalesce(Arguments arguments) {
        arguments.requireCount(1, Integer.MAX_VALUE);
        List<Expr> reachable = new ArrayList<>();
        for (Expr value : arguments.alike(arguments.count(), Coercion::widest)) {
            reachable.add(value);
            if (!value.nullable()) {
                break;
            }
        }
        Expr last = reachable.get(reachable.size() - 1);
        return reachable.size() == 1 ? last : new Expr.Call(Op.COALESCE, reachable, last.type(), last.nullable());
    }

    static Expr nullIf(Arguments arguments) {
        arguments.requireCount(2, 2);
        Expr equal = arguments.infix(Op.EQUAL);
        Expr value = arguments.alike(1, Coercion::common).get(0);
        return new Expr.Call(Op.CASE, List.of(equal, new Expr.Literal(value.type(), null), value), value.type(), true);
    }
}
