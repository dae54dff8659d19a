package dev.joingen.check.expr;

import static java.util.stream.Collectors.joining;

import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.Span;
import dev.joingen.model.Coercion;
import dev.joingen.model.Copy;
import dev.joingen.model.Expr;
import dev.joingen.model.JavaFunction;
import dev.joingen.model.Op;
import dev.joingen.model.Type;
import dev.joingen.model.Type.Simple;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Types a call of the user's own function. */
record JavaCalls(Typer typer, List<Syntax> args, Span span) {

    /** Of several methods, the one that needs the fewest casts. */
    Expr type(List<JavaFunction> overloads) {
        List<Expr> values = args.stream().map(typer::type).toList();
        JavaFunction function = overloads.stream()
                .filter(one -> one.parameters().size() == values.size()
                        && IntStream.range(0, values.size())
                                .allMatch(i -> fits(
                                        values.get(i).type(),
                                        one.parameters().get(i).type())))
                .min(Comparator.comparingLong(one -> IntStream.range(0, values.size())
                        .map(i -> distance(
                                values.get(i).type(), one.parameters().get(i).type()))
                        .sum()))
                .orElseThrow(() -> new Mistake(
                        span,
                        overloads.get(0).name() + " takes "
                                + overloads.stream()
                                        .map(one ->
                                                list(one.parameters().stream().map(Copy::type)))
                                        .collect(joining(" or "))
                                + ", not " + list(values.stream().map(Expr::type)),
                        "convert a value with CAST"));
        List<Expr> operands = new ArrayList<>(List.of(new Expr.Literal(Simple.NULL, function)));
        boolean nullable = !function.result().primitive();
        for (int i = 0; i < values.size(); i++) {
            Copy parameter = function.parameters().get(i);
            Expr value = values.get(i);
            operands.add(
                    (value.type() instanceof Type.Decimal && parameter.type() instanceof Type.Decimal)
                                    || value.type().differsOnlyInDigits(parameter.type())
                            ? value
                            : Coercion.cast(value, parameter.type()));
            nullable |= parameter.primitive() && operands.get(i + 1).nullable();
        }
        return new Expr.Call(Op.FUNCTION, operands, function.result().type(), nullable);
    }

    private static boolean fits(Type value, Type parameter) {
        return (value.isExact() && parameter instanceof Type.Decimal)
                || value.differsOnlyInDigits(parameter)
                || (parameter.equals(Coercion.common(parameter, value))
                        && !(value == Simple.DOUBLE && parameter == Simple.FLOAT));
    }

    private static int distance(Type value, Type parameter) {
        return value.differsOnlyInDigits(parameter)
                ? 0
                : value instanceof Simple from && parameter instanceof Simple to
                        ? Math.abs(to.compareTo(from))
                        : value.getClass() == parameter.getClass() ? 0 : Simple.values().length;
    }

    private static String list(Stream<Type> types) {
        return types.map(type -> type instanceof Type.Decimal ? "decimal" : type.toString())
                .collect(joining(", ", "(", ")"));
    }
}
