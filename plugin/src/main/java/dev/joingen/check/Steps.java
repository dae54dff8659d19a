package dev.joingen.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.joingen.check.expr.Formulas;
import dev.joingen.check.expr.Scope;
import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.model.Bound;
import dev.joingen.model.Emit;
import dev.joingen.model.Formula;
import dev.joingen.model.JoinType;
import dev.joingen.model.Match;
import dev.joingen.model.Strategy;
import dev.joingen.relation.Input;
import dev.joingen.relation.Join;
import dev.joingen.relation.Relation;
import dev.joingen.relation.StrategyTable;
import dev.joingen.relation.Traits;
import dev.joingen.spec.Spec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a join's steps in order, and follows what the result so far holds. */
final class Steps {
    private final String view;
    private final Sources sources;
    private final Inputs inputs;
    private final StepDefaults defaults;
    private final Diagnostics diagnostics;
    private final Formulas formulas;

    private final List<Input> joined = new ArrayList<>();
    private List<Scope.Table> result = new ArrayList<>();

    /** The result so far. A step with an error is left out of it. */
    private @Nullable Relation relation;

    private Scope.Window window = Scope.Window.NONE;

    /** Set once a step's inputs or type are unknown, since all that follows would only repeat the error. */
    private boolean lost;

    /** The view's name is empty for the spec's own join. */
    Steps(String view, Sources sources, Inputs inputs, StepDefaults defaults, Diagnostics diagnostics) {
        this.view = view;
        this.sources = sources;
        this.defaults = defaults;
        this.inputs = inputs;
        this.diagnostics = diagnostics;
        this.formulas = new Formulas(diagnostics);
    }

    /** What the steps give, or null if an error leaves that unknown. */
    @Nullable
    Rows result() {
        if (lost || relation == null) {
            return null;
        }
        Rows.Bounds bounds = relation.joins().stream()
                .map(Join::bound)
                .filter(bound -> window == Scope.Window.PRESENT && bound instanceof Bound.Window)
                .reduce((earlier, later) -> later)
                .map(bound -> Rows.Bounds.own((Bound.Window) bound))
                .orElse(null);
        return Rows.of(
                relation, inputs.scope(result, "this join does not use it").withWindow(window), bounds);
    }

    void add(Spec.Step step) {
        if (joined.isEmpty() && !lost) {
            Rows first = sources.named(step.left());
            lost = first == null;
            if (first != null) {
                relation = first.relation();
                joined.add(inputOf(relation));
                result.add(inputs.table(inputOf(relation)));
            }
        }
        Rows right = sources.named(step.right());
        if (right != null && joined.contains(inputOf(right.relation()))) {
            diagnostics.error(
                    requireNonNull(step.right()).span(),
                    inputOf(right.relation()).name() + " is already in the join",
                    "give it a second name, such as right: "
                            + inputOf(right.relation()).name() + " AS other");
            lost = true;
        }
        lost |= right == null;
        if (right != null && !lost) {
            check(step, right.relation());
        }
    }

    private static Input inputOf(Relation source) {
        return source.traits().first();
    }

    private void check(Spec.Step step, Relation scan) {
        Input right = inputOf(scan);
        Scope.Table rightTable = inputs.table(right);
        Scope leftScope = inputs.scope(result, "the keys are written {left: right}, and this is the left");
        Scope rightScope =
                inputs.scope(List.of(rightTable), "the keys are written {left: right}, and this is the right");
        List<Join.Key> keys = new Keys(formulas, diagnostics).check(step, leftScope, rightScope, right.primaryKey());
        List<Scope.Table> both =
                Stream.concat(result.stream(), Stream.of(rightTable)).toList();
        Formula condition = formulas.test(step.condition(), inputs.scope(both, "a later step joins it"), "condition");

        JoinType type = step.type();
        Bound bound = step.bound() instanceof Bound.Lookup lookup
                ? LookupRules.completed(lookup, step.keyMode(), right)
                : step.bound();
        if (type != null && bound != null) {
            Relation left = requireNonNull(relation);
            Optional<FineInterval> fine = FineInterval.of(bound, left.traits(), scan.traits(), step.boundSpan());
            if (fine.isPresent()) {
                bound = fine.orElseThrow().bound();
                condition = fine.orElseThrow().condition(condition);
            }
            String label = Join.label(view, joined.size());
            boolean appends = bound.isUnbounded()
                    && (step.match() == Match.ONCE || defaults.appending().contains(label))
                    && ResultRules.canAppend(type, left, scan);
            Emit emit = appends && step.emit() == Emit.USUAL ? Emit.APPEND : step.emit();
            StrategyTable strategies = new StrategyTable(bound, type, step.keyMode(), step.match(), emit, left, right);
            Strategy usual = strategy(step, strategies);
            Strategy strategy = step.strategy() != null
                    ? usual
                    : defaults.locked()
                            .apply(label)
                            .filter(strategies.supporting()::contains)
                            .orElse(usual);
            Join.Choice choice = step.strategy() != null
                    ? Join.Choice.ASKED
                    : strategy == usual ? Join.Choice.FASTEST : Join.Choice.LOCKED;
            Join done = new Join(
                    view,
                    joined.size(),
                    left,
                    scan,
                    type,
                    keys,
                    step.keyMode(),
                    condition,
                    bound,
                    step.match(),
                    emit,
                    strategy,
                    choice,
                    step.span(),
                    step.boundSpan(),
                    Traits.ofJoin(left.traits(), scan.traits(), type, keys, bound, step.match(), emit));
            // Without the steps before it, its rules would report what only follows from their errors.
            if (left.joins().size() == joined.size() - 1) {
                new BoundRules(inputs, diagnostics, done).check();
            }
            new ResultRules(diagnostics, step, done).check();
            relation = done;
        }
        joined.add(right);
        if (bound == null || bound instanceof Bound.Window) {
            window = Scope.Window.PRESENT;
        } else if (window == Scope.Window.PRESENT && type != null && type.padsLeft()) {
            window = Scope.Window.OPTIONAL;
        }
        lost = type == null;
        if (type != null) {
            result = after(type, rightTable);
        }
    }

    private List<Scope.Table> after(JoinType type, Scope.Table right) {
        List<Scope.Table> tables = new ArrayList<>();
        result.forEach(table -> tables.add(type.padsLeft() ? table.asOptional() : table));
        if (type.showsRight()) {
            tables.add(type.padsRight() ? right.asOptional() : right);
        } else {
            tables.add(right.hiddenBecause(
                    (type == JoinType.ANTI ? "an " : "a ") + type + " join emits only its left rows"));
        }
        return tables;
    }

    private Strategy strategy(Spec.Step step, StrategyTable strategies) {
        List<Strategy> able = strategies.supporting();
        Strategy asked = step.strategy();
        if (asked == null) {
            if (able.isEmpty()) {
                diagnostics.error(step.span(), "no strategy can run this join: " + refusal(Strategy.SQL, strategies));
            }
            return able.isEmpty() ? Strategy.NATIVE : able.get(0);
        }
        if (!able.contains(asked)) {
            diagnostics.error(
                    step.strategySpan(),
                    refusal(asked, strategies),
                    able.isEmpty()
                            ? null
                            : "these can run it: "
                                    + able.stream().map(Strategy::toString).collect(joining(", ")));
        }
        return asked;
    }

    private static String refusal(Strategy strategy, StrategyTable strategies) {
        return "the strategy " + strategy + " cannot run " + strategies.refusal(strategy);
    }
}
