package dev.joingen.plan;

import dev.joingen.diagnostic.Span;
import dev.joingen.model.Expr;
import dev.joingen.model.Formula;
import dev.joingen.model.Names;
import dev.joingen.model.Op;
import dev.joingen.model.Strategy;
import dev.joingen.relation.CheckedSpec;
import dev.joingen.relation.Join;
import dev.joingen.relation.Output;
import dev.joingen.relation.Select;
import java.util.List;
import java.util.function.Function;

/** Decides what runs in one operator. */
final class Fusion {
    private Fusion() {}

    /** Union steps in shared windows are one operator if each joins on the key that the one before has joined on. */
    static boolean joinsPrevious(Join step) {
        if (!step.sharesWindow()
                || !(step.left() instanceof Join previous)
                || (previous.sharesWindow() && !joinsPrevious(previous))) {
            return false;
        }
        List<Expr> key = shapes(step, Join.Key::left);
        return step.strategy() == Strategy.UNION
                && previous.strategy() == Strategy.UNION
                && (key.equals(shapes(previous, Join.Key::left)) || key.equals(shapes(previous, Join.Key::right)))
                && step.keys().stream()
                        .allMatch(one -> Join.plainField(one.left()).isPresent());
    }

    /** A side's keys, as their fields and types alone: whether they can be NULL differs from step to step. */
    private static List<Expr> shapes(Join step, Function<Join.Key, Formula> side) {
        return step.keys().stream()
                .map(side)
                .map(key -> Join.plainField(key)
                        .<Expr>map(field -> Expr.Call.strict(Op.CAST, key.type(), new Expr.Ref(field, true)))
                        .orElse(key.expr()))
                .toList();
    }

    /** What the last step computes itself. That is the spec's one output, or else every field and window bound that its outputs use. */
    static Select intoLastStep(CheckedSpec spec) {
        return spec.unnamedOutput().map(Output::select).orElseGet(() -> leavesOfOutputs(spec));
    }

    private static Select leavesOfOutputs(CheckedSpec spec) {
        Span span = spec.file().start();
        Names names = new Names();
        List<Select.Column> columns = spec.outputs().stream()
                .flatMap(output -> output.select().formulas())
                .flatMap(formula -> formula.expr().parts())
                .filter(part -> part instanceof Expr.Ref || part instanceof Expr.WindowBound)
                .distinct()
                .map(leaf -> {
                    String text = leaf instanceof Expr.Ref ref
                            ? ref.field().input() + "." + ref.field().name()
                            : ((Expr.WindowBound) leaf).name();
                    return new Select.Column(names.distinct(text), new Formula(leaf, text, span));
                })
                .toList();
        return new Select(
                spec.joined(),
                columns.isEmpty()
                        ? List.of(new Select.Column("one", new Formula(Expr.Literal.of(1), "1", span)))
                        : columns,
                null);
    }
}
