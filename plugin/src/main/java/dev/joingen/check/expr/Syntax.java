package dev.joingen.check.expr;

import dev.joingen.diagnostic.Span;
import dev.joingen.model.Expr;
import dev.joingen.model.Type;
import java.util.List;
import java.util.Optional;

/** An expression as it is written, before names and types are known. */
sealed interface Syntax {
    Span span();

    /** The name that a column of this gets without AS. */
    default Optional<String> naturalName() {
        if (this instanceof Path path) {
            return Optional.of(path.names().get(path.names().size() - 1).text());
        }
        return this instanceof Apply apply
                        && apply.operator().equals("[]")
                        && apply.args().get(1) instanceof MemberName member
                ? Optional.of(member.name().text())
                : Optional.empty();
    }

    /** A word within an aggregate's brackets, such as DISTINCT. It stands among the arguments. */
    record Keyword(String word, Span span) implements Syntax {}

    /** One name of a dotted path. */
    record Name(String text, Span span) {}

    record Path(List<Name> names, Span span) implements Syntax {}

    record Constant(Expr.Literal literal, Span span) implements Syntax {}

    /** A number of months, or else of milliseconds. */
    record Interval(long amount, boolean months, Span span) implements Syntax {}

    /** The target of a CAST. */
    record TypeName(Type type, Span span) implements Syntax {}

    /** The name after a dot that follows a bracket. It is the second operand of {@code []}. */
    record MemberName(Name name, Span span) implements Syntax {}

    /** An operator, by its symbol or its keywords, or a function, by its name in upper case. */
    record Apply(String operator, List<Syntax> args, Span span) implements Syntax {
        static Apply of(String operator, List<Syntax> args) {
            return new Apply(
                    operator,
                    args,
                    args.stream().map(Syntax::span).reduce(Span::through).orElseThrow());
        }
    }
}
