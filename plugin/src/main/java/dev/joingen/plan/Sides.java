package dev.joingen.plan;

import dev.joingen.check.Input;
import dev.joingen.check.Step;
import dev.joingen.check.expr.Expr;
import dev.joingen.check.expr.Field;
import dev.joingen.check.expr.Formula;
import dev.joingen.spec.Bound;
import dev.joingen.spec.JoinType;
import dev.joingen.spec.Strategy;
import dev.joingen.spec.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plans the two sides of one step. */
record Sides(Chain.Lowered lowered, Names variables) {
    SidePlan left(RecordPlan row) {
        Input input = lowered.left();
        return side(input, step().left().contains(input) ? SidePlan.Role.STREAM : SidePlan.Role.RESULT, row, true);
    }

    SidePlan right(RecordPlan row) {
        Bound bound = step().bound();
        SidePlan.Role role = bound instanceof Bound.Lookup
                ? SidePlan.Role.TABLE
                : bound instanceof Bound.Temporal ? SidePlan.Role.VERSIONS : SidePlan.Role.STREAM;
        return side(step().right(), role, row, false);
    }

    private Step step() {
        return lowered.step();
    }

    private SidePlan side(Input input, SidePlan.Role role, RecordPlan row, boolean left) {
        List<Formula> keys = left
                ? lowered.leftKeys()
                : step().keys().stream().map(Step.Key::right).toList();
        Map<Field, Integer> inKey = inKey(keys, left);
        Set<Field> used = Stream.concat(lowered.columns().stream(), Stream.of(lowered.condition(), lowered.where()))
                .filter(Objects::nonNull)
                .flatMap(formula -> formula.expr().fields())
                .collect(Collectors.toSet());
        boolean timed = step().bound().needsTime();
        Field time = timed && input.time() != null ? input.time().field() : null;
        Names names = new Names("time");
        List<RecordPlan.Component> kept = new ArrayList<>();
        input.fields().stream()
                .filter(field -> used.contains(field) && !inKey.containsKey(field) && !field.equals(time))
                .forEach(field -> kept.add(RecordPlan.Component.of(field, names)));
        if (role == SidePlan.Role.VERSIONS) {
            kept.add(new RecordPlan.Component(
                    names.member("deleted"), SidePlan.DELETED, Type.Simple.BOOLEAN, false, ""));
        }
        String variable = variables.member(role == SidePlan.Role.RESULT ? "after " + input.name() : input.name());
        return new SidePlan(
                input,
                role,
                variable,
                row,
                keys,
                new RecordPlan(left ? "Left" : "Right", kept),
                inKey,
                timed,
                keep(input, left));
    }

    private Map<Field, Integer> inKey(List<Formula> keys, boolean left) {
        JoinType type = step().type();
        // A key with a NULL part is dropped whole, so it cannot stand in for the fields of a row that may have one.
        boolean emittedAlone = left ? type.padsRight() || type == JoinType.ANTI : type.padsLeft();
        boolean keyHoldsFields = step().strategy() != Strategy.SQL
                && (keys.size() == 1
                        || !emittedAlone
                        || keys.stream().noneMatch(key -> key.expr().nullable()));
        Map<Field, Integer> inKey = new HashMap<>();
        for (int i = 0; keyHoldsFields && i < keys.size(); i++) {
            if (keys.get(i).expr() instanceof Expr.Ref ref) {
                inKey.put(ref.field(), i);
            }
        }
        return inKey;
    }

    private SidePlan.Keep keep(Input input, boolean left) {
        SidePlan.Layout layout = SidePlan.Layout.COUNTED;
        if (!input.primaryKey().isEmpty()) {
            boolean unique = step().strategy() == Strategy.NATIVE && step().isOnPrimaryKey(input);
            layout = unique ? SidePlan.Layout.ONE_ROW : SidePlan.Layout.BY_PRIMARY_KEY;
        }
        return new SidePlan.Keep(
                layout,
                step().bound() instanceof Bound.Unbounded bound
                        ? bound.ttlOf(step().right().name(), left)
                        : null);
    }
}
