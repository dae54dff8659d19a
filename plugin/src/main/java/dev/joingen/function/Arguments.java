package dev.joingen.function;

import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.Span;
import dev.joingen.model.Expr;
import dev.joingen.model.Op;
import dev.joingen.model.Type;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The arguments of one call, as the checker hands them to a function. A method throws a {@link Mistake} at one that does not fit. */
public interface Arguments {
    /** So many months, or else so many milliseconds. */
    record TimeUnit(long amount, boolean months) {}

    /** The function's name, as it was called. */
    String name();

    /** The spec's time zone. */
    ZoneId zone();

    int count();

    /** Where the call is. */
    Span span();

    Span span(int index);

    /** The argument, of any type. */
    Expr value(int index);

    /** The argument as this type, to which it must widen. */
    Expr as(int index, Type type);

    Expr number(int index);

    /** The first so many arguments, cast to the one type that the merge of their types gives. */
    List<Expr> alike(int count, BiFunction<Type, Type, @Nullable Type> merge);

    /** The infix operator on the first two arguments. */
    Expr infix(Op operator);

    /** The argument as a bare word, such as {@code MINUTE}. */
    Optional<TimeUnit> timeUnit(int index);

    /** The argument as the target of a CAST. */
    Optional<Type> typeName(int index);

    /** The argument in capitals, if it is a bare word, such as the HOUR of {@code EXTRACT(HOUR FROM t)}. */
    Optional<String> word(int index);

    /** The name that the argument would have as a column, if it has one. */
    Optional<String> naturalName(int index);

    /** The arguments at these places, cast to the one type that holds them all. */
    List<Expr> alike(IntStream indexes);

    /** The argument's text, if it is a string literal. */
    default Optional<String> literalText(int index) {
        return value(index) instanceof Expr.Literal literal && literal.value() instanceof String text
                ? Optional.of(text)
                : Optional.empty();
    }

    default void requireCount(int least, int most) {
        if (count() < least || count() > most) {
            String range = least == most
                    ? "" + least
                    : most == Integer.MAX_VALUE
                            ? least + " or more"
                            : least + (most == least + 1 ? " or " : " to ") + most;
            throw new Mistake(
                    span(), name() + " takes " + range + (most == 1 ? " value" : " values") + ", not " + count());
        }
    }
}
