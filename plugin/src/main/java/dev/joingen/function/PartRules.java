package dev.joingen.function;

import dev.joingen.diagnostic.Mistake;
import dev.joingen.model.Coercion;
import dev.joingen.model.Expr;
import dev.joingen.model.Names;
import dev.joingen.model.Op;
import dev.joingen.model.Routine;
import dev.joingen.model.Type;
import dev.joingen.model.Type.Simple;
import dev.joingen.support.expr.Parts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The types of the functions that make arrays, maps and rows, or look into them. */
final class PartRules {
    private PartRules() {}

    static Expr array(Arguments arguments) {
        arguments.requireCount(1, Integer.MAX_VALUE);
        return arrayOf(arguments.alike(IntStream.range(0, arguments.count())));
    }

    /** The elements have one type. */
    static Expr arrayOf(List<Expr> elements) {
        return new Expr.Call(
                Op.ARRAY, elements, new Type.ArrayOf(elements.get(0).type()), false);
    }

    static Expr map(Arguments arguments) {
        if (arguments.count() == 0 || arguments.count() % 2 != 0) {
            throw new Mistake(arguments.span(), "MAP takes keys and values in turn", "such as MAP['a', 1, 'b', 2]");
        }
        List<Expr> keys =
                arguments.alike(IntStream.range(0, arguments.count() / 2).map(i -> 2 * i));
        List<Expr> values =
                arguments.alike(IntStream.range(0, arguments.count() / 2).map(i -> 2 * i + 1));
        Type key = keys.get(0).type();
        if (key.isNested()) {
            throw new Mistake(arguments.span(0), "a map's key cannot be " + key);
        }
        return Signature.of(new Type.MapOf(key, values.get(0).type()), Parts.class, "map")
                .call("MAP", arguments.zone(), arrayOf(keys), arrayOf(values));
    }

    /** A member that is a field has that field's name. Any other is named by its place, as in Flink. */
    static Expr row(Arguments arguments) {
        arguments.requireCount(1, Integer.MAX_VALUE);
        List<Expr> values = new ArrayList<>();
        List<Type.Member> members = new ArrayList<>();
        Names names = new Names();
        for (int i = 0; i < arguments.count(); i++) {
            Expr value = arguments.alike(IntStream.of(i)).get(0);
            values.add(value);
            members.add(new Type.Member(names.distinct(arguments.naturalName(i).orElse("EXPR$" + i)), value.type()));
        }
        return new Expr.Call(Op.ROW, values, new Type.RowOf(members), false);
    }

    /** {@code CAST(ROW(a, b) AS ROW<x INT, y STRING>)}, which is how SQL names the members. */
    static Expr castRow(Expr.Call row, Type.RowOf target, Arguments arguments) {
        List<Type.Member> members = target.members();
        if (members.size() != row.args().size()
                || IntStream.range(0, members.size())
                        .anyMatch(i -> !Coercion.canCast(
                                row.arg(i).type(), members.get(i).type()))) {
            throw new Mistake(
                    arguments.span().through(arguments.span(1)), "cannot CAST " + row.type() + " to " + target);
        }
        return new Expr.Call(
                Op.ROW,
                IntStream.range(0, members.size())
                        .mapToObj(i -> Coercion.cast(row.arg(i), members.get(i).type()))
                        .toList(),
                target,
                false);
    }

    static Expr cardinality(Arguments arguments) {
        arguments.requireCount(1, 1);
        Expr whole = arguments.value(0);
        if (!(whole.type() instanceof Type.ArrayOf || whole.type() instanceof Type.MapOf)) {
            throw new Mistake(arguments.span(0), "CARDINALITY takes an array or a map, not " + whole.type());
        }
        return Signature.of(Simple.INT, Parts.class, "size").call("CARDINALITY", arguments.zone(), whole);
    }

    static Expr contains(Arguments arguments) {
        arguments.requireCount(2, 2);
        if (!(arguments.value(0).type() instanceof Type.ArrayOf array)) {
            throw new Mistake(
                    arguments.span(0),
                    "ARRAY_CONTAINS takes an array first, not "
                            + arguments.value(0).type());
        }
        return Signature.of(Simple.BOOLEAN, Parts.class, "contains")
                .orNull()
                .with(Routine.Trait.TAKES_NULL)
                .call("ARRAY_CONTAINS", arguments.zone(), arguments.value(0), arguments.as(1, array.element()));
    }
}
