package dev.joingen.function;

import dev.joingen.diagnostic.Mistake;
import dev.joingen.model.Coercion;
import dev.joingen.model.Expr;
import dev.joingen.model.Op;
import dev.joingen.model.Type.Decimal;
import dev.joingen.model.Type.Simple;
import dev.joingen.support.expr.Numbers;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Types the functions whose result has the type of their number. */
final class NumberRules {
    private NumberRules() {}

    static Expr abs(Arguments arguments) {
        arguments.requireCount(1, 1);
        Expr number = arguments.number(0);
        return Expr.Call.strict(Op.ABS, number.type(), number);
    }

    static Expr mod(Arguments arguments) {
        arguments.requireCount(2, 2);
        return arguments.infix(Op.MOD);
    }

    static Expr round(Arguments arguments) {
        arguments.requireCount(1, 2);
        Expr number = arguments.number(0);
        Expr places = arguments.count() == 1 ? Expr.Literal.of(0) : arguments.as(1, Simple.INT);

        if (!(number.type() instanceof Decimal decimal)) {
            return Expr.Call.strict(Op.ROUND, number.type(), number, places);
        }
        if (!(places instanceof Expr.Literal literal) || literal.value() == null) {
            throw new Mistake(
                    arguments.span(1), "a decimal's places decide the result's type, so they must be a plain number");
        }
        int kept = literal.exact().intValue();
        if (kept >= decimal.scale()) {
            return number;
        }
        int scale = Math.max(0, kept);
        Decimal result = new Decimal(Math.min(Decimal.MOST_DIGITS, decimal.wholeDigits() + 1 + scale), scale);
        return new Expr.Call(Op.ROUND, List.of(number, places), result, true);
    }

    /** The rule of {@code FLOOR} or {@code CEIL}, of a number or of a time. */
    static Function<Arguments, Expr> rounding(String method) {
        return arguments -> {
            arguments.requireCount(1, 2);
            if (arguments.count() == 2) {
                return TimeRules.round(arguments, method);
            }
            Expr number = arguments.number(0);
            String id = method.toUpperCase(Locale.ROOT);
            if (number.type() instanceof Decimal decimal) {
                return Signature.of(new Decimal(decimal.precision(), 0), Numbers.class, method)
                        .call(id, arguments.zone(), number);
            }
            return number.type().isWhole()
                    ? number
                    : Coercion.cast(
                            Signature.of(Simple.DOUBLE, Math.class, method, Simple.DOUBLE)
                                    .call(id, arguments),
                            number.type());
        };
    }
}
