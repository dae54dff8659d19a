package dev.joingen.function;

import dev.joingen.model.Coercion;
import dev.joingen.model.Expr;
import dev.joingen.model.Routine;
import dev.joingen.model.Type;
import java.util.List;
import java.util.stream.IntStream;

/** One form of a function: the types that it takes and gives, and the static Java method that computes it. See {@link Routine}. */
public record Signature(
        List<Type> parameters, Type result, Class<?> owner, String method, boolean givesNull, boolean canThrow) {
    /** It reads as the method's declaration does: the result, the method, the parameters. */
    static Signature of(Type result, Class<?> owner, String method, Type... parameters) {
        return new Signature(List.of(parameters), result, owner, method, false, false);
    }

    /** The method can return null, so its result is boxed. */
    Signature orNull() {
        return new Signature(parameters, result, owner, method, true, canThrow);
    }

    /** The method can throw. The job then fails with the spec's line and the row. */
    Signature orFails() {
        return new Signature(parameters, result, owner, method, givesNull, true);
    }

    boolean accepts(Arguments arguments) {
        return IntStream.range(0, parameters.size())
                .allMatch(i -> parameters
                        .get(i)
                        .equals(Coercion.common(
                                parameters.get(i), arguments.value(i).type())));
    }

    /** A call with the first of the arguments, one for each parameter. The id is its name in the lock file. */
    Expr call(String id, Arguments arguments) {
        return call(
                id,
                IntStream.range(0, parameters.size())
                        .mapToObj(i -> arguments.as(i, parameters.get(i)))
                        .toList());
    }

    Expr call(String id, List<Expr> values) {
        return new Expr.Invocation(new Routine(id, owner, method, givesNull, canThrow), values, result);
    }
}
