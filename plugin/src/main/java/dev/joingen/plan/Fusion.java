package dev.joingen.plan;

import dev.joingen.model.Expr;
import dev.joingen.model.Formula;
import dev.joingen.model.Op;
import dev.joingen.model.Strategy;
import dev.joingen.relation.Join;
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
    static List<Expr> shapes(Join step, Function<Join.Key, Formula> side) {
        return step.keys().stream()
                .map(side)
                .map(key -> Join.plainField(key)
                        .<Expr>map(field -> Expr.Call.strict(Op.CAST, key.type(), new Expr.Ref(field, true)))
                        .orElse(key.expr()))
                .toList();
    }
}
