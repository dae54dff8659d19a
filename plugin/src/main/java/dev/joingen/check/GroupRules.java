package dev.joingen.check;

import dev.joingen.check.expr.AggregateCalls;
import dev.joingen.check.expr.Formulas;
import dev.joingen.check.expr.Scope;
import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.Span;
import dev.joingen.model.Bound;
import dev.joingen.model.Emit;
import dev.joingen.model.Expr;
import dev.joingen.model.Field;
import dev.joingen.model.Formula;
import dev.joingen.model.JoinType;
import dev.joingen.model.Strategy;
import dev.joingen.relation.Aggregate;
import dev.joingen.relation.Grouping;
import dev.joingen.relation.Join;
import dev.joingen.relation.Select;
import dev.joingen.spec.Spec;
import dev.joingen.spec.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a block's {@code group}, and its {@code select} and {@code having}, which see only keys and aggregates. */
record GroupRules(Diagnostics diagnostics, Spec.Block block, Spec.Group group, Rows rows) {
    /** An accumulator's constructor takes them all. */
    private static final int MOST_CALLS = 120;

    /** It is null if an error has been reported. */
    Blocks.@Nullable Checked check(@Nullable Formula where, boolean ownsJoin) {
        int errors = diagnostics.errors();
        List<Formula> by = by();
        if (diagnostics.errors() > errors) {
            return null;
        }
        Grouping grouping = group.each() != null
                ? each(group.each(), ownsJoin)
                : withBothBounds(
                        new Groupings("group", group.groups(), rows.changes(), rows.time(), rows.bounds()).of(by));
        Map<Expr, Expr.Ref> keys = new LinkedHashMap<>();
        grouping.by()
                .forEach(key -> keys.put(
                        key.expr(),
                        new Expr.Ref(
                                Field.derived(
                                        "group",
                                        "key" + (keys.size() + 1),
                                        key.type(),
                                        key.expr().nullable()),
                                key.expr().nullable())));
        if (block.select().isEmpty()) {
            throw new Mistake(
                    group.groups().span(),
                    "a block with group needs select",
                    "list the keys and the aggregates, such as select: [customer, COUNT(*) AS orders]");
        }

        AggregateCalls calls = new AggregateCalls(
                rows.scope(),
                rows.changes()
                        ? null
                        : Stream.ofNullable(rows.time())
                                .map(time -> new AggregateCalls.Key(time, false))
                                .toList(),
                null);
        Formulas formulas = new Formulas(diagnostics, calls);
        Scope scope =
                grouping.kind() == Grouping.Kind.WINDOWS ? rows.scope().withWindow(Scope.Window.PRESENT) : rows.scope();
        List<Select.Column> columns = new SelectItems(scope, formulas, diagnostics)
                .check(block.select(), block.span()).stream()
                        .map(column -> new Select.Column(column.name(), grouped(column.formula(), keys, grouping)))
                        .toList();
        Formula having = formulas.test(block.having(), scope, "having");
        requireFewEnough(calls, group.groups().span());

        Aggregate aggregate = new Aggregate(
                rows.relation(),
                where,
                grouping,
                keys.values().stream().map(Expr.Ref::field).toList(),
                calls.all());
        Select select = new Select(aggregate, columns, having == null ? null : grouped(having, keys, grouping));
        Bound.Window window = grouping.window();
        if (window == null) {
            return new Blocks.Checked(select, grouping.kind() == Grouping.Kind.EACH ? rows.time() : null, null);
        }
        Rows.Bounds own = Rows.Bounds.own(window);
        Rows.Bounds bounds = grouping.kind() == Grouping.Kind.SAME_WINDOWS
                ? Objects.requireNonNull(rows.bounds()).map(keys::get)
                : own;
        return new Blocks.Checked(select, own.lastMillisecond().orElseThrow(), bounds);
    }

    static void requireFewEnough(AggregateCalls calls, Span span) {
        if (calls.all().size() > MOST_CALLS) {
            throw new Mistake(
                    span,
                    "the limit is " + MOST_CALLS + " aggregates in a block",
                    "a SUM or an AVG counts twice, and a variance four times");
        }
    }

    private List<Formula> by() {
        Map<Expr, Formula> distinct = new LinkedHashMap<>();
        for (Value.Text item : group.groups().by()) {
            if (rows.bounds() != null || !Groupings.isBoundOfOwnWindow(group.groups(), item)) {
                Stream.ofNullable(new Formulas(diagnostics).value(item, rows.scope()))
                        .forEach(key -> distinct.putIfAbsent(key.expr(), key));
            }
        }
        return List.copyOf(distinct.values());
    }

    /** Where one bound of a window fixes the other, both can be selected. */
    private Grouping withBothBounds(Grouping grouping) {
        if (grouping.kind() != Grouping.Kind.SAME_WINDOWS) {
            return grouping;
        }
        List<Expr> keys = grouping.by().stream().map(Formula::expr).toList();
        Rows.Bounds bounds = Objects.requireNonNull(rows.bounds());
        Stream<Formula> implied = bounds.both()
                .filter(bound -> !keys.contains(bound))
                .map(bound -> new Formula(
                        bound, bound.equals(bounds.start()) ? "window_start" : "window_end", grouping.span()));
        return new Grouping(
                grouping.kind(),
                Stream.concat(grouping.by().stream(), implied).toList(),
                grouping.window(),
                grouping.time(),
                null,
                grouping.span());
    }

    private Grouping each(Value.Text name, boolean ownsJoin) {
        if (!(rows.relation() instanceof Join step) || step.number() > 1) {
            throw new Mistake(
                    name.span(),
                    "each is for a block that reads a join of one step, without unnest",
                    "put what comes before or after that step into a view");
        }
        String left = step.left().traits().first().name();
        if (!left.equals(name.text())) {
            throw new Mistake(
                    name.span(),
                    "each names the join's left input, which is " + left,
                    "to group by the other input, swap left and right");
        }
        if (step.type() != JoinType.INNER && step.type() != JoinType.LEFT) {
            throw new Mistake(name.span(), "each cannot follow a " + step.type() + " join", "it can be inner or left");
        }
        if (!(step.bound() instanceof Bound.Window || step.bound() instanceof Bound.Interval)) {
            throw new Mistake(
                    name.span(),
                    "each is for window and interval joins, which know when no more partners can come",
                    "group by the key of " + left + ", with a ttl");
        }
        if (step.emit() == Emit.EARLY) {
            throw new Mistake(name.span(), "each waits for all of a row's partners, so its join cannot emit early");
        }
        if (step.strategy() != Strategy.NATIVE) {
            throw new Mistake(
                    name.span(),
                    "the strategy " + step.strategy() + " cannot run each, which is a part of the join",
                    "these can run it: native");
        }
        if (!ownsJoin) {
            throw new Mistake(
                    name.span(),
                    "with each, the join gives no pairs, so other outputs cannot share it",
                    "move this block into a view that has its own join");
        }
        return new Grouping(
                Grouping.Kind.EACH,
                List.of(),
                step.traits().window(),
                null,
                null,
                group.groups().span());
    }

    /** The formula over the group's keys and aggregates. */
    private Formula grouped(Formula formula, Map<Expr, Expr.Ref> keys, Grouping grouping) {
        Expr expr = withKeys(formula.expr(), keys);
        expr.leaves().filter(leaf -> !isOfGroup(leaf, grouping)).findFirst().ifPresent(leaf -> {
            String name = leaf instanceof Expr.Ref ref ? ref.field().name() : ((Expr.WindowBound) leaf).name();
            diagnostics.error(
                    formula.span(),
                    name + " is neither grouped nor aggregated",
                    (group.each() != null
                                    ? "only the fields of " + group.each().text() + " are the same in all its pairs; "
                                    : "add it to by, or ")
                            + "use an aggregate, such as MAX(" + name + ")");
        });
        return formula.with(expr);
    }

    private static Expr withKeys(Expr expr, Map<Expr, Expr.Ref> keys) {
        Expr key = keys.get(expr);
        return key != null ? key : expr.withArgs(arg -> withKeys(arg, keys));
    }

    private boolean isOfGroup(Expr leaf, Grouping grouping) {
        if (leaf instanceof Expr.Ref ref) {
            Field field = ref.field();
            return field.metadata() == Field.Metadata.DERIVED
                    ? field.input().equals("group")
                    : group.each() != null && field.input().equals(group.each().text());
        }
        return grouping.kind() == Grouping.Kind.WINDOWS || grouping.kind() == Grouping.Kind.EACH;
    }
}
