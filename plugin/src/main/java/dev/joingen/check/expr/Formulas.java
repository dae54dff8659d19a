package dev.joingen.check.expr;

import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.Span;
import dev.joingen.function.Zoning;
import dev.joingen.model.Expr;
import dev.joingen.model.Formula;
import dev.joingen.model.Routine;
import dev.joingen.model.Type;
import dev.joingen.spec.References;
import dev.joingen.spec.Value;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks a spec's expressions. Each method gives null where an error has been reported. */
public final class Formulas {
    private static final int LONGEST = 20_000;

    /** With BETWEEN, IN and NULLIF written out. It keeps each generated method within the JVM's limit. */
    private static final int MOST_PARTS = 4_000;

    private final Diagnostics diagnostics;
    private final @Nullable AggregateCalls aggregates;

    /** An item of {@code select}, with its name if it has one. */
    public record Item(Formula formula, @Nullable String name) {}

    public Formulas(Diagnostics diagnostics) {
        this(diagnostics, null);
    }

    /** For expressions that may call aggregates, which are added to those given. */
    public Formulas(Diagnostics diagnostics, @Nullable AggregateCalls aggregates) {
        this.aggregates = aggregates;
        this.diagnostics = diagnostics;
    }

    public @Nullable Item item(Value.Text text, Scope scope) {
        return attempt(() -> read(text, scope, true));
    }

    public @Nullable Formula value(Value.Text text, Scope scope) {
        return attempt(() -> read(text, scope, false).formula());
    }

    /** An expression that must be true or false. */
    public @Nullable Formula test(Value.@Nullable Text text, Scope scope, String key) {
        Formula test = text == null ? null : value(text, scope);
        if (test != null && test.type() != Type.Simple.BOOLEAN) {
            diagnostics.error(
                    test.span(), key + " must be boolean, but this is " + test.type(), "compare it with something");
            return null;
        }
        return test;
    }

    private Item read(Value.Text text, Scope scope, boolean mayHaveAlias) {
        if (text.text().length() > LONGEST) {
            throw new Mistake(text.span(), "the expression is longer than the limit of " + LONGEST + " characters");
        }
        Syntax syntax;
        Syntax.Name alias = null;
        if (scope.hasField(text.text())) {
            // A name alone needs no backticks, whatever it is.
            syntax = new Syntax.Path(List.of(new Syntax.Name(text.text(), text.span())), text.span());
        } else {
            try {
                Skeleton skeleton = new Skeleton(text, scope, mayHaveAlias);
                alias = skeleton.alias();
                syntax = Parser.parse(skeleton, text.span());
            } catch (Mistake e) {
                throw Clauses.in(text).orElse(e);
            }
        }
        if (alias != null && !mayHaveAlias) {
            throw new Mistake(alias.span(), "AS names a column in select, and cannot stand here");
        }
        Expr expr = new Typer(scope, aggregates).type(syntax);
        if (size(expr, new IdentityHashMap<>()) > MOST_PARTS) {
            throw new Mistake(text.span(), "the expression has more than the limit of " + MOST_PARTS + " parts");
        }
        if (!mayHaveAlias) {
            requireNoParameter(expr, text.span());
            requireRepeatable(expr, text.span());
        }
        Formula formula = new Formula(
                new Zoning(scope.session().zone()).apply(expr),
                text.text().strip().replaceAll("\\s*\\n\\s*", " "),
                text.span());
        return new Item(
                formula, alias != null ? alias.text() : syntax.naturalName().orElse(null));
    }

    private static long size(Expr expr, IdentityHashMap<Expr, Long> known) {
        Long size = known.get(expr);
        if (size == null) {
            long parts = expr.args().stream().mapToLong(arg -> size(arg, known)).sum();
            size = Math.min(Integer.MAX_VALUE, 1 + parts);
            known.put(expr, size);
        }
        return size;
    }

    private <T> @Nullable T attempt(Supplier<@Nullable T> work) {
        try {
            return diagnostics.attempt(work);
        } catch (Scope.AlreadyReported e) {
            return null;
        }
    }

    /** A row that is taken back, filtered or looked for must get the same value again. */
    public static void requireRepeatable(Expr expr, Span span) {
        if (expr.calls(Routine.Trait.VOLATILE)) {
            throw new Mistake(
                    span,
                    "the current time and UUID() give another value each time",
                    "they can stand only in the select of rows that are never taken back; the current time also as a column of upserts that reads no field");
        }
    }

    /** Elsewhere than in a select, whose text shows in the results, such a text would silently match nothing. */
    private static void requireNoParameter(Expr expr, Span span) {
        if (expr.parts()
                .anyMatch(part -> part instanceof Expr.Literal literal
                        && literal.value() instanceof String quoted
                        && !References.parameters(quoted).isEmpty())) {
            throw new Mistake(
                    span,
                    "an expression is compiled into the job, so a ${...} in it is never filled in",
                    "write the value itself; for those very characters, write '$' || '{...}'");
        }
    }
}
