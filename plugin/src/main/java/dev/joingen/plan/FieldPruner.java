package dev.joingen.plan;

import dev.joingen.model.Bound;
import dev.joingen.model.Expr;
import dev.joingen.model.Field;
import dev.joingen.model.Formula;
import dev.joingen.model.Names;
import dev.joingen.relation.Input;
import dev.joingen.relation.Join;
import dev.joingen.relation.Traits;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts each step's result down to what later steps use. It goes from the output back to the first step. A step's result
 * becomes an input of its own, and the formulas after it are rewritten to read that.
 */
record FieldPruner(Set<String> takenNames) {
    private static final String TIME = "time";

    /** The last step, given what it must compute. */
    PrunedJoin prune(Join last, List<Formula> columns, @Nullable Formula where) {
        return prune(last, columns, where, null);
    }

    private PrunedJoin prune(Join step, List<Formula> columns, @Nullable Formula where, @Nullable Input result) {
        List<Formula> keys = LeftTime.keys(step);
        Formula condition = step.condition();
        if (!(step.left() instanceof Join previous)) {
            return new PrunedJoin(step, null, step.left().traits().first(), keys, condition, columns, where, result);
        }
        List<Expr> used = Stream.of(
                        keys.stream(), Stream.ofNullable(condition), columns.stream(), Stream.ofNullable(where))
                .flatMap(formulas -> formulas)
                .flatMap(formula -> formula.expr().parts())
                .toList();
        Map<Object, Formula> needs = needs(step, used);
        Map<Object, Field> carried = fields(previous, needs);
        Input left = asInput(previous, carried);
        UnaryOperator<Formula> rewrite = formula -> formula.with(formula.expr().replacing(leaf -> {
            Field field = carried.get(identity(leaf));
            return field == null ? leaf : new Expr.Ref(field, leaf.nullable());
        }));
        return new PrunedJoin(
                step,
                prune(previous, List.copyOf(needs.values()), null, left),
                left,
                keys.stream().map(rewrite).toList(),
                condition == null ? null : rewrite.apply(condition),
                columns.stream().map(rewrite).toList(),
                where == null ? null : rewrite.apply(where),
                result);
    }

    /** A field, or the name of a window's bound. */
    private static Object identity(Expr leaf) {
        return leaf instanceof Expr.Ref ref ? ref.field() : ((Expr.WindowBound) leaf).name();
    }

    /** What the step needs of its left rows, by {@link #identity}. Savepoints have these in this order. */
    private static Map<Object, Formula> needs(Join step, List<Expr> used) {
        Traits left = step.left().traits();
        Set<Field> fields = used.stream()
                .flatMap(part -> part instanceof Expr.Ref ref ? Stream.of(ref.field()) : Stream.empty())
                .collect(Collectors.toSet());
        Map<Object, Formula> needs = new LinkedHashMap<>();
        left.visible().stream()
                .flatMap(input -> input.fields().stream())
                .filter(fields::contains)
                .forEach(field -> {
                    Expr value = new Expr.Ref(
                            field, field.nullable() || left.optional().contains(field.input()));
                    needs.put(field, new Formula(value, field.input() + "." + field.name(), step.span()));
                });
        // A window step has bounds of its own.
        if (!(step.bound() instanceof Bound.Window)) {
            used.stream()
                    .filter(part -> part instanceof Expr.WindowBound)
                    .forEach(bound -> needs.put(
                            identity(bound), new Formula(bound, identity(bound).toString(), step.span())));
        }
        if (step.bound().needsTime()) {
            needs.put(TIME, LeftTime.of(step));
        }
        return needs;
    }

    private Map<Object, Field> fields(Join step, Map<Object, Formula> needs) {
        Map<Object, Field> fields = new LinkedHashMap<>();
        Names names = new Names();
        needs.forEach((identity, formula) -> {
            String name = identity instanceof Field field ? field.input() + "_" + field.name() : identity.toString();
            fields.put(
                    identity,
                    new Field(
                            nameOf(step),
                            names.distinct(name),
                            formula.type(),
                            formula.expr().nullable(),
                            formula.text()));
        });
        return fields;
    }

    private Input asInput(Join step, Map<Object, Field> fields) {
        Field time = fields.get(TIME);
        return Input.ofResult(nameOf(step), step.span(), "", List.copyOf(fields.values()), time, false);
    }

    /** Of the step's result, as the next step's input. */
    String nameOf(Join step) {
        String name = step.label();
        while (takenNames.contains(name)) {
            name += "'";
        }
        return name;
    }
}
