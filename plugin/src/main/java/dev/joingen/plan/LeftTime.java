package dev.joingen.plan;

import static java.util.Objects.requireNonNull;

import dev.joingen.model.Expr;
import dev.joingen.model.Formula;
import dev.joingen.model.Op;
import dev.joingen.model.Type;
import dev.joingen.relation.Input;
import dev.joingen.relation.Join;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The time by which a later step goes on its left, where a row can be made of several inputs. */
final class LeftTime {
    private LeftTime() {}

    static Formula of(Join step) {
        if (step.sharesWindow()) {
            Expr last = Expr.Call.strict(
                    Op.PLUS_MILLIS, Type.Simple.TIMESTAMP, new Expr.WindowBound(true, false), Expr.Literal.of(-1));
            return new Formula(last, "the window's last millisecond", step.span());
        }
        List<Expr> times = new ArrayList<>();
        for (Input input : Stream.concat(origin(step).stream(), step.left().traits().timedBy().stream())
                .distinct()
                .toList()) {
            if (times.isEmpty() || times.get(times.size() - 1).nullable()) {
                times.add(timeOf(input, step));
            }
        }
        Expr last = times.get(times.size() - 1);
        Expr first = times.size() == 1 ? last : new Expr.Call(Op.COALESCE, times, last.type(), last.nullable());
        return new Formula(first, "the time of the first input that is present", step.span());
    }

    /** The left keys. A row that lacks the input from which the interval is measured gets a NULL key, so it pairs with nothing. */
    static List<Formula> keys(Join step) {
        List<Formula> keys =
                new ArrayList<>(step.keys().stream().map(Join.Key::left).toList());
        origin(step).map(input -> timeOf(input, step)).filter(Expr::nullable).ifPresent(time -> {
            Formula key = keys.get(0);
            Expr absent = new Expr.Call(Op.IS_NULL, List.of(time), Type.Simple.BOOLEAN, false);
            keys.set(
                    0,
                    key.with(new Expr.Call(
                            Op.CASE,
                            List.of(absent, new Expr.Literal(key.type(), null), key.expr()),
                            key.type(),
                            true)));
        });
        return keys;
    }

    private static Optional<Input> origin(Join step) {
        return step.left().traits().visible().stream()
                .filter(input -> step.origin().equals(Optional.of(input.name())))
                .findFirst();
    }

    /** A row that is present has its time, even if the field is declared nullable. */
    private static Expr timeOf(Input input, Join step) {
        return new Expr.Ref(
                requireNonNull(input.time()).field(),
                step.left().traits().optional().contains(input.name()));
    }
}
