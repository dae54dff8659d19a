package dev.joingen.plan;

import static java.util.Objects.requireNonNull;

import dev.joingen.check.Input;
import dev.joingen.check.Join;
import dev.joingen.check.Output;
import dev.joingen.check.Step;
import dev.joingen.check.expr.Expr;
import dev.joingen.check.expr.Field;
import dev.joingen.check.expr.Formula;
import dev.joingen.check.expr.Op;
import dev.joingen.spec.Bound;
import dev.joingen.spec.Type;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a chain into joins of two inputs each. A step's result becomes an input of its own, with the fields that later
 * steps use and the time that the next one goes by, and later expressions are rewritten to read it.
 */
final class Chain {
    private static final String TIME = "time";

    private final Join join;
    private final List<Step> steps;
    private final Links links;

    /** Where the fields and window bounds of earlier steps are in the current left input. */
    private Map<Object, Field> carried = Map.of();

    /**
     * One join of two inputs.
     *
     * @param step as it was checked, with expressions over the spec's own inputs
     * @param result the input that its result is to the next step, or null for the last
     */
    record Lowered(
            Step step,
            Input left,
            List<Formula> leftKeys,
            @Nullable Formula condition,
            List<Formula> columns,
            @Nullable Formula where,
            @Nullable Input result) {}

    Chain(Join join, Links links) {
        this.join = join;
        this.steps = join.steps();
        this.links = links;
    }

    List<Lowered> lower() {
        List<Lowered> all = new ArrayList<>();
        Input left = steps.get(0).left().get(0);
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            UnaryOperator<Formula> lower =
                    formula -> formula.with(formula.expr().replacing(leaf -> read(leaf, step)));
            List<Formula> keys = leftKeys(i).stream().map(lower).toList();
            Formula condition = step.condition() == null ? null : lower.apply(step.condition());
            if (i == steps.size() - 1) {
                Formula where = join.output().where();
                List<Formula> columns = join.output().columns().stream()
                        .map(Output.Column::formula)
                        .map(lower)
                        .toList();
                all.add(new Lowered(
                        step, left, keys, condition, columns, where == null ? null : lower.apply(where), null));
            } else {
                Map<Object, Formula> needs = needs(i);
                List<Formula> columns = needs.values().stream().map(lower).toList();
                Input result = carry(i, needs);
                all.add(new Lowered(step, left, keys, condition, columns, null, result));
                left = result;
            }
        }
        return all;
    }

    private Expr read(Expr leaf, Step step) {
        if (leaf instanceof Expr.WindowBound && step.bound() instanceof Bound.Window) {
            return leaf;
        }
        Field field = carried.get(identity(leaf));
        return field == null ? leaf : new Expr.Ref(field, leaf.nullable());
    }

    private static Object identity(Expr leaf) {
        return leaf instanceof Expr.Ref ref ? ref.field() : ((Expr.WindowBound) leaf).name();
    }

    /** What the steps after this one and the output need of it, by {@link #identity}. */
    private Map<Object, Formula> needs(int index) {
        Step next = steps.get(index + 1);
        List<Formula> later = new ArrayList<>();
        for (int i = index + 1; i < steps.size(); i++) {
            later.addAll(leftKeys(i));
            Stream.of(steps.get(i).condition(), i > index + 1 ? time(i) : null)
                    .filter(Objects::nonNull)
                    .forEach(later::add);
        }
        Stream.concat(
                        join.output().columns().stream().map(Output.Column::formula),
                        Stream.ofNullable(join.output().where()))
                .forEach(later::add);
        Set<Field> used =
                later.stream().flatMap(formula -> formula.expr().fields()).collect(Collectors.toSet());
        Map<Object, Formula> needs = new LinkedHashMap<>();
        for (Input input : next.left()) {
            input.fields().stream()
                    .filter(used::contains)
                    .forEach(field -> needs.put(
                            field, new Formula(ref(field, next), input.name() + "." + field.name(), next.span())));
        }
        if (steps.subList(index + 1, steps.size()).stream().noneMatch(step -> step.bound() instanceof Bound.Window)) {
            later.stream()
                    .flatMap(formula -> formula.expr().parts())
                    .filter(part -> part instanceof Expr.WindowBound
                            && steps.subList(0, index + 1).stream()
                                    .anyMatch(step -> step.bound() instanceof Bound.Window))
                    .forEach(bound -> needs.put(
                            identity(bound), new Formula(bound, identity(bound).toString(), next.span())));
        }
        Formula time = time(index + 1);
        if (time != null) {
            needs.put(TIME, time);
        }
        return needs;
    }

    private Input carry(int index, Map<Object, Formula> needs) {
        String name = "step " + (index + 1);
        while (join.inputs().stream().map(Input::name).anyMatch(name::equals)) {
            name += "'";
        }
        Map<Object, Field> fields = new LinkedHashMap<>();
        Names names = new Names();
        for (Map.Entry<Object, Formula> need : needs.entrySet()) {
            Expr value = need.getValue().expr();
            String own = need.getKey() instanceof Field field
                    ? field.input() + "_" + field.name()
                    : need.getKey().toString();
            fields.put(
                    need.getKey(),
                    new Field(
                            name,
                            names.distinct(own),
                            value.type(),
                            value.nullable(),
                            need.getValue().text()));
        }
        carried = fields;
        Field time = fields.get(TIME);
        Input.Time timing = time == null ? null : new Input.Time(time, Duration.ZERO, null, null, null);
        return new Input(
                name,
                steps.get(index).span(),
                "",
                List.copyOf(fields.values()),
                timing,
                List.of(),
                null,
                null,
                Map.of(),
                null,
                null,
                null);
    }

    /** The time that a later step goes by on its left, or null if it needs none. */
    private @Nullable Formula time(int index) {
        Step step = steps.get(index);
        if (!step.bound().needsTime()) {
            return null;
        }
        if (links.sharesWindow(index)) {
            Expr last = Expr.Call.strict(
                    Op.PLUS_MILLIS, Type.Simple.TIMESTAMP, new Expr.WindowBound(true, false), Expr.Literal.of(-1));
            return new Formula(last, "the window's last millisecond", step.span());
        }
        List<Expr> times = new ArrayList<>();
        for (Input input : Stream.concat(
                        Stream.ofNullable(origin(index)), step.timedLeft(steps.subList(0, index)).stream())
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

    /** A row that lacks the input from which the interval is measured pairs with nothing, like one with a NULL key. */
    private List<Formula> leftKeys(int index) {
        Step step = steps.get(index);
        List<Formula> keys =
                new ArrayList<>(step.keys().stream().map(Step.Key::left).toList());
        Input origin = origin(index);
        if (origin != null && step.optional().contains(origin.name())) {
            Formula key = keys.get(0);
            Expr absent = new Expr.Call(Op.IS_NULL, List.of(timeOf(origin, step)), Type.Simple.BOOLEAN, false);
            keys.set(
                    0,
                    key.with(new Expr.Call(
                            Op.CASE,
                            List.of(absent, new Expr.Literal(key.type(), null), key.expr()),
                            key.type(),
                            true)));
        }
        return keys;
    }

    private @Nullable Input origin(int index) {
        String name = Links.origin(steps.get(index));
        return steps.get(index).left().stream()
                .filter(input -> input.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    /** A row that is present has its time, even if the field is declared nullable. */
    private static Expr timeOf(Input input, Step step) {
        return new Expr.Ref(
                requireNonNull(input.time()).field(), step.optional().contains(input.name()));
    }

    private static Expr ref(Field field, Step step) {
        return new Expr.Ref(field, field.nullable() || step.optional().contains(field.input()));
    }
}
