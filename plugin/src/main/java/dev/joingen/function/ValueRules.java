package dev.joingen.function;

import dev.joingen.diagnostic.Mistake;
import dev.joingen.model.Coercion;
import dev.joingen.model.Expr;
import dev.joingen.model.JavaNames;
import dev.joingen.model.Op;
import dev.joingen.model.Type;
import dev.joingen.model.Type.Simple;
import dev.joingen.support.expr.Extremes;
import dev.joingen.support.expr.FineTimes;
import dev.joingen.support.expr.TryCasts;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Types the functions that take values of any type. */
final class ValueRules {
    private ValueRules() {}

    static Expr cast(Arguments arguments) {
        Type target = (arguments.count() == 2 ? arguments.typeName(1) : Optional.<Type>empty())
                .orElseThrow(() -> new Mistake(arguments.span(), "write CAST(value AS type)"));
        Expr value = arguments.value(0);
        if (value instanceof Expr.Call row && row.op() == Op.ROW && target instanceof Type.RowOf shape) {
            return PartRules.castRow(row, shape, arguments);
        }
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

    static Expr tryCast(Arguments arguments) {
        Expr cast = cast(arguments);
        Expr value = arguments.value(0);
        Type target = cast.type();
        if (value.type().isFloating() && target instanceof Type.Decimal) {
            return Coercion.cast(
                    Signature.of(Simple.DOUBLE, TryCasts.class, "finite", Simple.DOUBLE)
                            .orNull()
                            .call("FINITE", arguments),
                    target);
        }
        if (value.type() != Simple.STRING || target == Simple.STRING || target == Simple.BYTES) {
            return cast;
        }
        if (target instanceof Type.Decimal decimal) {
            return Signature.of(target, TryCasts.class, "toDecimal")
                    .orNull()
                    .call(
                            "TRY_DECIMAL",
                            arguments.zone(),
                            value,
                            Expr.Literal.of(decimal.precision()),
                            Expr.Literal.of(decimal.scale()));
        }
        if (target == Simple.TIME) {
            return Signature.of(target, FineTimes.class, "tryTime").orNull().call("TRY_TIME", arguments.zone(), value);
        }
        if (target.isDateTime() || (target.isTimestamp() && target != Simple.TIMESTAMP)) {
            Expr time = Signature.of(Simple.timestamp(target.digitsOfSeconds()), FineTimes.class, "tryTimestamp")
                    .orNull()
                    .inZone()
                    .call(
                            "TRY_FINE_TIMESTAMP",
                            target.isDateTime() ? ZoneOffset.UTC : arguments.zone(),
                            value,
                            Expr.Literal.of(target.digitsOfSeconds()));
            return target.isDateTime() ? Clock.asDateTime(time) : time;
        }
        Signature parser = Signature.of(
                        target, TryCasts.class, "to" + JavaNames.upperCamel(target.toString()), Simple.STRING)
                .orNull();
        return (target == Simple.TIMESTAMP ? parser.inZone() : parser)
                .call("TRY_" + JavaNames.constant(target.toString()), arguments);
    }

    static Expr ifThenElse(Arguments arguments) {
        arguments.requireCount(3, 3);
        List<Expr> values = arguments.alike(IntStream.of(1, 2));
        return new Expr.Call(
                Op.CASE,
                List.of(arguments.as(0, Simple.BOOLEAN), values.get(0), values.get(1)),
                values.get(0).type(),
                values.stream().anyMatch(Expr::nullable));
    }

    static Expr ifNull(Arguments arguments) {
        arguments.requireCount(2, 2);
        return coalesce(arguments);
    }

    /** The rule of {@code GREATEST} or {@code LEAST}. Each is NULL if any of its values is. */
    static Function<Arguments, Expr> extreme(String method) {
        return arguments -> {
            arguments.requireCount(1, Integer.MAX_VALUE);
            List<Expr> values = arguments.alike(arguments.count(), Coercion::widest);
            Type type = values.get(0).type();
            if (type.isNested() || type == Simple.BOOLEAN) {
                throw new Mistake(arguments.span(0), arguments.name() + " cannot order values of " + type);
            }
            Type computed = type == Simple.SHORT ? Simple.INT : type;
            Signature ofTwo =
                    Signature.of(computed, type.isWhole() || type.isFloating() ? Math.class : Extremes.class, method);
            Expr extreme = values.stream()
                    .map(value -> Coercion.cast(value, computed))
                    .reduce((a, b) -> ofTwo.call(arguments.name(), arguments.zone(), a, b))
                    .orElseThrow();
            return Coercion.cast(extreme, type);
        };
    }
}
