package dev.joingen.function;

import dev.joingen.model.Coercion;
import dev.joingen.model.Expr;
import dev.joingen.model.Routine;
import dev.joingen.model.Type;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One form of a built-in function: the types that it takes and gives, and its static Java method. */
public record Signature(List<Type> parameters, Type result, Class<?> owner, String method, Set<Routine.Trait> traits) {
    /** A method that never returns null and never throws. */
    static Signature of(Type result, Class<?> owner, String method, Type... parameters) {
        return new Signature(List.of(parameters), result, owner, method, Set.of());
    }

    /** The method can return null. */
    Signature orNull() {
        return with(Routine.Trait.GIVES_NULL);
    }

    /** The method can throw. The job then fails, and names the expression's line. */
    Signature orFails() {
        return with(Routine.Trait.CAN_THROW);
    }

    /** After its parameters, the method takes the id of the spec's zone. */
    Signature inZone() {
        return with(Routine.Trait.ZONED);
    }

    Signature with(Routine.Trait trait) {
        Set<Routine.Trait> more = EnumSet.of(trait);
        more.addAll(traits);
        return new Signature(parameters, result, owner, method, more);
    }

    boolean accepts(Arguments arguments) {
        return IntStream.range(0, parameters.size())
                .allMatch(i -> parameters
                        .get(i)
                        .equals(Coercion.common(
                                parameters.get(i), arguments.value(i).type())));
    }

    /** A call with the arguments as they are written, each cast to its parameter's type. */
    Expr call(String id, Arguments arguments) {
        return call(
                id,
                arguments.zone(),
                IntStream.range(0, parameters.size())
                        .mapToObj(i -> arguments.as(i, parameters.get(i)))
                        .toArray(Expr[]::new));
    }

    /** A call with values that have the right types already. */
    Expr call(String id, ZoneId zone, Expr... values) {
        Stream<Expr> last =
                traits.contains(Routine.Trait.ZONED) ? Stream.of(Expr.Literal.of(zone.getId())) : Stream.empty();
        return new Expr.Invocation(
                new Routine(id, owner, method, traits),
                Stream.concat(Stream.of(values), last).toList(),
                result);
    }
}
