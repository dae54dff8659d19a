package dev.joingen.emit.expr;

import com.palantir.javapoet.TypeName;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.model.Expr;
import dev.joingen.model.Op;
import dev.joingen.model.Type;
import dev.joingen.model.Type.Simple;
import dev.joingen.plan.RecordPlan;
import dev.joingen.template.Template;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Compiles one operation whose operands are known not to be NULL. */
final class Operations {
    private final JavaTypes types;
    private final Expr.Call call;
    private final List<Guarded> operands;

    Operations(JavaTypes types, Expr.Call call, List<Guarded> operands) {
        this.types = types;
        this.call = call;
        this.operands = operands;
    }

    Guarded compile() {
        return switch (call.op()) {
            case NOT -> Guarded.sure(arg(0).prefixed("!"));
            case EQUAL, NOT_EQUAL, LESS, AT_MOST, GREATER, AT_LEAST -> Guarded.sure(comparison());
            case ADD, SUBTRACT, MULTIPLY, DIVIDE, MOD, NEGATE, ABS, ROUND ->
                call.type() instanceof Type.Decimal decimal ? decimal(decimal) : Guarded.sure(primitive());
            case CAST ->
                new Conversions(types).cast(operands.get(0), call.arg(0).type(), call.type());
            case TOTAL ->
                Guarded.sure(
                        call.type() instanceof Type.Decimal decimal
                                ? Java.call(
                                        types.support(Template.DECIMALS),
                                        "total",
                                        arg(0),
                                        Java.primary("$L", decimal.precision()))
                                : arg(0).call(call.type() + "Total"));
            case MEAN -> Guarded.sure(arg(0).call("mean", arg(1)));
            case CONCAT -> Guarded.sure(arg(0).infix("+", Java.SUM, arg(1)));

            case LIKE ->
                Guarded.sure(
                        operands.size() == 2
                                ? helper(Template.STRINGS, "like")
                                : Java.call(
                                        types.support(Template.STRINGS),
                                        "like",
                                        arg(0),
                                        arg(1),
                                        arg(2).call("charAt", Java.primary("0"))));
            case PLUS_MILLIS, PLUS_MONTHS -> Guarded.sure(shifted());

            case ELEMENT -> Guarded.orNull(helper(Template.PARTS, "element"));
            case MAP_VALUE -> Guarded.orNull(arg(0).call("get", arg(1)));
            case MEMBER -> {
                RecordPlan row = types.row((Type.RowOf) call.arg(0).type());
                Java member =
                        arg(0).call(row.components().get((int) call.number(1)).javaName());
                yield new Guarded(List.of(), member, true, true, operands.get(0).cheap());
            }
            case AND, OR, IS_NULL, IS_TRUE, IS_FALSE, CASE, COALESCE, FUNCTION, ARRAY, ROW ->
                throw new IllegalArgumentException(call.op() + " looks at NULL operands itself");
        };
    }

    private Java comparison() {
        Type type = call.arg(0).type();
        boolean equality = call.op() == Op.EQUAL || call.op() == Op.NOT_EQUAL;
        String operator = call.op() == Op.EQUAL ? "==" : call.op().symbol().replace("<>", "!=");
        int binding = equality ? Java.EQUALITY : Java.RELATION;
        TypeName boxed = types.boxed(type);
        if (boxed.isBoxedPrimitive() && (equality || type != Simple.BOOLEAN)) {
            // Between two boxes, == would ask whether they are the same one.
            boolean bothBoxed = equality && operands.stream().allMatch(Guarded::boxed);
            return (bothBoxed ? arg(0).call(boxed.unbox() + "Value") : arg(0)).infix(operator, binding, arg(1));
        }
        if (equality && !(type instanceof Type.Decimal)) {
            Java equal = arg(0).call("equals", arg(1));
            return call.op() == Op.EQUAL ? equal : equal.prefixed("!");
        }
        Java order = type == Simple.STRING
                ? helper(Template.STRINGS, "compare")
                : type == Simple.BOOLEAN
                        ? Java.call(Boolean.class, "compare", arg(0), arg(1))
                        : arg(0).call("compareTo", arg(1));
        return order.infix(operator, binding, Java.primary("0"));
    }

    private Java primitive() {
        if (call.op() == Op.ROUND) {
            Java rounded = Java.call(
                    types.support(Template.DECIMALS), "round", Java.call(BigDecimal.class, "valueOf", arg(0)), arg(1));
            return rounded.call(types.java(call.type(), false) + "Value");
        }
        Java result = switch (call.op()) {
            case NEGATE -> arg(0).prefixed("-");
            case ABS -> Java.call(Math.class, "abs", arg(0));
            case ADD, SUBTRACT -> arg(0).infix(call.op().symbol(), Java.SUM, arg(1));
            default -> arg(0).infix(call.op().symbol(), Java.PRODUCT, arg(1));
        };
        return call.type() == Simple.SHORT ? result.prefixed("(short) ") : result;
    }

    private Guarded decimal(Type.Decimal type) {
        if (call.op() == Op.NEGATE || call.op() == Op.ABS) {
            return Guarded.sure(arg(0).call(call.op() == Op.ABS ? "abs" : "negate"));
        }
        String name = call.op().name().toLowerCase(Locale.ROOT);
        boolean inJava = call.op() == Op.ADD || call.op() == Op.SUBTRACT || call.op() == Op.MULTIPLY;
        return new Conversions(types).fit(inJava ? arg(0).call(name, arg(1)) : helper(Template.DECIMALS, name), type);
    }

    private Java shifted() {
        boolean months = call.op() == Op.PLUS_MONTHS;
        if (call.type() == Simple.DATE) {
            long days = call.number(1) / Duration.ofDays(1).toMillis();
            return months ? arg(0).call("plusMonths", arg(1)) : arg(0).call("plusDays", Java.primary("$L", days));
        }
        if (months) {
            return call.type().isDateTime() ? arg(0).call("plusMonths", arg(1)) : helper(Template.TIMES, "plusMonths");
        }
        Java length = new Java(Snippets.duration(Duration.ofMillis(Math.abs(call.number(1)))), Java.PRIMARY);
        return arg(0).call(call.number(1) < 0 ? "minus" : "plus", length);
    }

    /** A support method that takes the operands as they are. */
    private Java helper(Template owner, String method) {
        return Java.call(
                types.support(owner),
                method,
                operands.stream().map(Guarded::java).toArray(Java[]::new));
    }

    private Java arg(int index) {
        return operands.get(index).java();
    }
}
