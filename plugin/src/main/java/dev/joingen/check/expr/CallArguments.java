package dev.joingen.check.expr;

import dev.joingen.diagnostic.Span;
import dev.joingen.function.Arguments;
import dev.joingen.model.Coercion;
import dev.joingen.model.Expr;
import dev.joingen.model.Op;
import dev.joingen.model.Type;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The arguments of a call of a built-in function, each typed when the function asks for it. */
record CallArguments(Typer typer, String name, List<Syntax> args, Span span) implements Arguments {
    @Override
    public int count() {
        return args.size();
    }

    @Override
    public Span span(int index) {
        return args.get(index).span();
    }

    @Override
    public Expr value(int index) {
        return typer.type(args.get(index));
    }

    @Override
    public Expr as(int index, Type type) {
        return typer.as(type, args.get(index), name);
    }

    @Override
    public Expr number(int index) {
        return typer.number(args.get(index), name);
    }

    @Override
    public List<Expr> alike(int count, BiFunction<Type, Type, @Nullable Type> merge) {
        return typer.alike(args.subList(0, count), name, merge);
    }

    @Override
    public Expr infix(Op operator) {
        return typer.infix(operator, args.get(0), args.get(1));
    }

    @Override
    public Optional<Arguments.TimeUnit> timeUnit(int index) {
        if (!(args.get(index) instanceof Syntax.Path path) || path.names().size() != 1) {
            return Optional.empty();
        }
        Syntax.Interval unit = Literals.unit(path.names().get(0).text(), path.span());
        return Optional.of(new Arguments.TimeUnit(unit.amount(), unit.months()));
    }

    @Override
    public Optional<Type> typeName(int index) {
        return args.get(index) instanceof Syntax.TypeName target ? Optional.of(target.type()) : Optional.empty();
    }

    @Override
    public ZoneId zone() {
        return typer.zone();
    }

    @Override
    public Optional<String> word(int index) {
        return args.get(index) instanceof Syntax.Path path && path.names().size() == 1
                ? Optional.of(path.names().get(0).text().toUpperCase(Locale.ROOT))
                : Optional.empty();
    }

    @Override
    public Optional<String> naturalName(int index) {
        return args.get(index).naturalName();
    }

    @Override
    public List<Expr> alike(IntStream indexes) {
        return typer.alike(indexes.mapToObj(args::get).toList(), name, Coercion::common);
    }
}
