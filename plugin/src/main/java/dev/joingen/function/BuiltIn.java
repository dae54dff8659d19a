package dev.joingen.function;

import dev.joingen.diagnostic.Mistake;
import dev.joingen.model.Expr;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A function that every spec can call.
 *
 * @param names in capitals; the first is the usual one
 * @param signatures its forms, unless it has a rule of its own
 * @param rule types a call
 */
public record BuiltIn(List<String> names, Group group, List<Signature> signatures, Function<Arguments, Expr> rule) {
    /** The rows of the manual's list. */
    public enum Group {
        NUMBERS,
        STRINGS,
        TIMES,
        CHOICES,
        CONVERSIONS,
        PARTS
    }

    /** A function whose types are fixed. A call takes the first signature that its arguments fit. */
    static BuiltIn of(String name, Group group, Signature... signatures) {
        List<Signature> all = List.of(signatures);
        return new BuiltIn(
                List.of(name), group, all, arguments -> choose(all, arguments).call(name, arguments));
    }

    /** A function whose result's type depends on its arguments, or that checks more than their types. */
    static BuiltIn withRule(String name, Group group, Function<Arguments, Expr> rule) {
        return new BuiltIn(List.of(name), group, List.of(), rule);
    }

    /** The check gets the argument if that is a literal text, and throws an IllegalArgumentException if the function cannot take it. */
    BuiltIn checking(int index, Consumer<String> check) {
        return new BuiltIn(names, group, signatures, arguments -> {
            Expr call = rule.apply(arguments);
            if (index < arguments.count()) {
                LiteralChecks.apply(arguments, index, check);
            }
            return call;
        });
    }

    BuiltIn alsoCalled(String alias) {
        return new BuiltIn(Stream.concat(names.stream(), Stream.of(alias)).toList(), group, signatures, rule);
    }

    /** If none fits, one with the right count, which then names the argument that is wrong. */
    private static Signature choose(List<Signature> all, Arguments arguments) {
        IntSummaryStatistics counts =
                all.stream().mapToInt(one -> one.parameters().size()).summaryStatistics();
        arguments.requireCount(counts.getMin(), counts.getMax());
        return all.stream()
                .filter(one -> one.parameters().size() == arguments.count())
                .min(Comparator.comparing(one -> !one.accepts(arguments)))
                .orElseThrow(() -> new Mistake(
                        arguments.span(), arguments.name() + " cannot take " + arguments.count() + " values"));
    }
}
