package dev.joingen.compat;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.joingen.check.Input;
import dev.joingen.check.Join;
import dev.joingen.check.Output;
import dev.joingen.check.Step;
import dev.joingen.check.expr.Field;
import dev.joingen.check.expr.Formula;
import dev.joingen.diagnostic.Span;
import dev.joingen.plan.Plan;
import dev.joingen.plan.RecordPlan;
import dev.joingen.plan.SidePlan;
import dev.joingen.plan.StepPlan;
import dev.joingen.spec.Bound;
import dev.joingen.spec.Endpoint;
import dev.joingen.spec.Match;
import dev.joingen.spec.Setting;
import dev.joingen.spec.Strategy;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists what a plan's saved state depends on, in words that do not change with the spec's spelling. */
final class Facts {

    private final Plan plan;
    private final Join join;
    private final Map<String, Fact> facts = new LinkedHashMap<>();

    /** The kept fields that can come and go, by the start of their facts' names. */
    private final Set<String> flexible = new HashSet<>();

    Facts(Plan plan, String flink) {
        this.plan = plan;
        this.join = plan.join();
        Span start = join.file().start();
        add("steps", Integer.toString(plan.steps().size()), start);
        for (int i = 0; i < plan.steps().size(); i++) {
            step("step " + (i + 1) + " ", plan.steps().get(i), join.steps().get(i), flink);
        }
        plan.inputs().forEach(this::input);
        for (Output output : join.outputs()) {
            if (plan.givesChanges()) {
                changelog(output);
            }
            if (!output.name().isEmpty() && join.hasJob()) {
                add("output " + output.name(), "has a sink", output.sink().span());
            }
            connector(output.role(), output.sink());
        }
        connector("late", join.late());
        connector("rejects", join.rejects());
        Setting most = join.job().get("max_parallelism");
        if (most != null) {
            add(
                    "max_parallelism",
                    most instanceof Setting.Count count
                            ? Integer.toString(count.value())
                            : String.join("", most.templates()),
                    start);
        }
    }

    Map<String, Fact> all() {
        return facts;
    }

    /** Whether the fact is of a kept field whose row is read back by its fields' names. */
    boolean isFlexible(String name) {
        return flexible.stream().anyMatch(name::startsWith);
    }

    private void step(String prefix, StepPlan step, Step checked, String flink) {
        Span span = checked.span();
        add(
                prefix + "inputs",
                step.left().input().name() + " with " + step.right().input().name(),
                span);
        add(prefix + "strategy", Notation.of(step.strategy()), span);
        add(
                prefix + "type",
                Notation.of(step.type()) + (step.match() == Match.ALL ? "" : ", match " + Notation.of(step.match())),
                span);
        add(
                prefix + "keys",
                checked.keys().stream()
                        .map(key -> typed(key.left()) + " = " + typed(key.right()))
                        .collect(joining(", ")),
                checked.keys().get(0).left().span());
        add(prefix + "bound", bound(step), checked.boundSpan());
        if (step.bound() instanceof Bound.Unbounded) {
            add(
                    prefix + "expiry",
                    Stream.of(step.left(), step.right())
                            .map(side -> side.keep().ttl() == null ? "forever" : "ttl")
                            .collect(joining(" and ")),
                    checked.boundSpan());
        }
        if (checked.condition() != null && step.link().givesChanges()) {
            add(
                    prefix + "condition",
                    Notation.of(checked.condition().expr()),
                    checked.condition().span());
        }
        if (step.strategy() == Strategy.SQL) {
            add(prefix + "query", query(step), span);
            add(prefix + "flink", flink, span);
        }
        keeps(prefix, step, step.left());
        keeps(prefix, step, step.right());
    }

    private void keeps(String prefix, StepPlan step, SidePlan side) {
        if (side.role() == SidePlan.Role.TABLE && step.strategy() != Strategy.SQL) {
            return;
        }
        String start = prefix + "keeps " + side.input().name() + ".";
        // Where equal rows are counted, the row is a map's key, which Flink cannot migrate.
        if (step.strategy() != Strategy.SQL
                && !(step.bound() instanceof Bound.Unbounded && side.keep().layout() == SidePlan.Layout.COUNTED)) {
            flexible.add(start);
        }
        List<RecordPlan.Component> kept = side.kept().components().stream()
                .filter(field -> !field.name().equals(SidePlan.DELETED))
                .toList();
        kept.forEach(field -> add(
                start + field.name(),
                Notation.of(field.type(), field.nullable()),
                side.input().span()));
        if (!flexible.contains(start) && kept.size() > 1) {
            add(
                    prefix + "keeps " + side.input().name() + " in the order",
                    kept.stream().map(RecordPlan.Component::name).collect(joining(", ")),
                    side.input().span());
        }
    }

    private static String bound(StepPlan step) {
        // A lookup by key has the rows that wait for their answer in its state.
        Endpoint table = step.right().input().source();
        boolean preloaded = step.bound() instanceof Bound.Lookup lookup
                && (new Setting.Flag(true).equals(lookup.options().get("preload"))
                        || (table != null && table.kind() == Endpoint.Kind.FILE));
        return Notation.of(step.bound()) + (preloaded ? " preloaded" : "");
    }

    /** What a step's SQL query has beyond the step's other facts. A temporal join tests its condition after the query. */
    private static String query(StepPlan step) {
        Formula condition = step.bound() instanceof Bound.Temporal ? null : step.condition();
        List<String> ttls = Stream.of(step.left(), step.right())
                .map(side -> side.keep().ttl())
                .map(ttl -> ttl == null ? "forever" : Notation.of(ttl))
                .distinct()
                .toList();
        return "condition=" + (condition == null ? "none" : Notation.of(condition.expr()))
                + (ttls.size() == 1 ? "" : " ttl=" + String.join(",", ttls));
    }

    private void input(SidePlan side) {
        Input input = side.input();
        if (side.role() == SidePlan.Role.TABLE) {
            return;
        }
        if (plan.canBeLate(side)) {
            add("time of " + input.name(), requireNonNull(input.time()).field().name(), input.span());
        }
        if (input.dedupe() != null) {
            add(
                    "dedupe of " + input.name(),
                    fields(input.dedupe().by()) + " within "
                            + Notation.of(input.dedupe().within()),
                    input.span());
            String start = "dedupe keeps " + input.name() + ".";
            flexible.add(start);
            input.fields()
                    .forEach(field ->
                            add(start + field.name(), Notation.of(field.type(), field.nullable()), input.span()));
        }
        // Saved rows keep the values that the old formula gave, which matters where they are filed by them.
        Stream<Field> filing = Stream.of(
                        join.steps().stream()
                                .flatMap(step -> step.keys().stream())
                                .flatMap(key -> Stream.concat(
                                        key.left().expr().fields(),
                                        key.right().expr().fields()))
                                .filter(input.fields()::contains),
                        Stream.ofNullable(input.time()).map(Input.Time::field),
                        Stream.ofNullable(input.dedupe()).flatMap(dedupe -> dedupe.by().stream()))
                .flatMap(fields -> fields);
        // Without a primary key, a deletion finds its row by all of its fields.
        boolean byAllFields = side.role() != SidePlan.Role.VERSIONS
                && input.isChanging()
                && input.primaryKey().isEmpty();
        (byAllFields ? input.fields().stream() : filing)
                .filter(Field::isComputed)
                .forEach(field -> add(
                        "formula of " + input.name() + "." + field.name(),
                        Notation.of(requireNonNull(input.computed().get(field)).expr()),
                        input.span()));
        if (side.role() != SidePlan.Role.VERSIONS && input.isChanging()) {
            if (input.primaryKey().isEmpty()) {
                add(
                        "rows of " + input.name(),
                        fields(input.fields())
                                + (input.filter() == null
                                        ? ""
                                        : " if " + Notation.of(input.filter().expr())),
                        input.span());
            } else {
                add("primary key of " + input.name(), fields(input.primaryKey()), input.span());
            }
        }
        Endpoint source = input.source();
        if (source != null && join.hasJob()) {
            Setting what = source.kind() == Endpoint.Kind.FILE
                    ? null
                    : source.options().get(source.kind().toString());
            add(
                    "source of " + input.name(),
                    Notation.of(source.kind())
                            + (what == null ? "" : " " + String.join(", ", what.templates()))
                            + (source.options().containsKey("watch") ? ", watched" : "")
                            + plan.twin(side)
                                    .map(first -> ", read as " + first.input().name())
                                    .orElse(""),
                    source.span());
        }
    }

    private static String fields(List<Field> fields) {
        return fields.stream()
                .map(field -> field.name() + " " + Notation.of(field.type(), field.nullable()))
                .collect(joining(", "));
    }

    private void changelog(Output output) {
        String of = output.name().isEmpty() ? "" : " of " + output.name();
        output.columns()
                .forEach(column -> add(
                        "column " + column.name() + of,
                        typed(column.formula()),
                        column.formula().span()));
        if (output.where() != null) {
            add("where" + of, Notation.of(output.where().expr()), output.where().span());
        }
        if (output.upserts() && join.hasJob()) {
            add(
                    "primary key of the " + output.role(),
                    String.join(", ", output.primaryKey()),
                    output.sink().span());
        }
    }

    private void connector(String role, @Nullable Endpoint sink) {
        if (sink != null && sink.kind() == Endpoint.Kind.CONNECTOR) {
            add("connector of " + role, sink.text("connector"), sink.span());
        }
    }

    private static String typed(Formula formula) {
        return Notation.of(formula.expr()) + " "
                + Notation.of(formula.type(), formula.expr().nullable());
    }

    private void add(String name, String value, Span span) {
        facts.put(name, new Fact(name, value, span));
    }
}
