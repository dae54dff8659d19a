package dev.joingen.plan;

import static java.util.Objects.requireNonNull;

import dev.joingen.check.Input;
import dev.joingen.check.JavaNames;
import dev.joingen.check.Join;
import dev.joingen.check.Output;
import dev.joingen.check.Step;
import dev.joingen.check.expr.Expr;
import dev.joingen.check.expr.Field;
import dev.joingen.check.expr.Formula;
import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.Span;
import dev.joingen.spec.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans a checked join. */
public final class Planner {
    /** It keeps each generated method within the JVM's limit. */
    private static final int MOST_FIELDS = 600;

    private static final int LONGEST_SUFFIX = 40;

    private final Join join;
    private final Diagnostics diagnostics;
    private final Names classes;
    private final Names variables = new Names(
            "args",
            "flags",
            "job",
            "joined",
            "key",
            "options",
            "parameters",
            "row",
            "shape",
            "values",
            "windowStart",
            "windowEnd",
            "e",
            "org",
            "gated",
            "pairs",
            "union",
            "lookup",
            "onTime",
            "rows");
    private final Map<Type.RowOf, RecordPlan> rowTypes = new LinkedHashMap<>();

    private Planner(Join join, Diagnostics diagnostics) {
        this.join = join;
        this.diagnostics = diagnostics;
        this.classes = new Names(
                Stream.of("Join", "Job", "Row", "Shapes", join.outputs().contains(join.output()) ? "Row" : "Outputs")
                        .distinct()
                        .map(suffix -> join.name() + suffix)
                        .toArray(String[]::new));
    }

    /** The plan, or null if the join is beyond what a JVM class can hold, which is then reported. */
    public static @Nullable Plan plan(Join join, Diagnostics diagnostics) {
        int errors = diagnostics.errors();
        Plan plan = new Planner(join, diagnostics).plan();
        return diagnostics.errors() == errors ? plan : null;
    }

    private Plan plan() {
        Map<Input, RecordPlan> rows = new HashMap<>();
        join.inputs().forEach(input -> rows.put(input, record(className(input.name()), input.fields(), input.span())));
        IntStream.rangeClosed(1, join.steps().size()).forEach(number -> variables.distinct("step" + number));
        IntStream.rangeClosed(1, join.inputs().size()).forEach(number -> variables.distinct("firsts" + number));
        Links links = new Links(join.steps(), diagnostics);
        List<Chain.Lowered> chain = new Chain(join, links).lower();
        List<StepPlan> steps = new ArrayList<>();
        for (Chain.Lowered lowered : chain) {
            Step step = lowered.step();
            String number = chain.size() == 1 ? "" : String.valueOf(steps.size() + 1);
            String className = classes.distinct(join.name() + "Step" + number);
            RecordPlan result = lowered.result() == null
                    ? record(
                            join.name() + "Row",
                            join.output().columns().stream()
                                    .map(Planner::asField)
                                    .toList(),
                            lowered.columns().get(0).span())
                    : record(
                            classes.distinct(className + "Row"),
                            lowered.result().fields(),
                            step.span());
            rows.put(lowered.result(), result);
            Sides sides = new Sides(lowered, variables);
            Link link = links.of(steps.size());
            steps.add(new StepPlan(
                    number.isEmpty() ? join.name() : join.name() + "." + number,
                    className,
                    step.type(),
                    step.bound(),
                    step.match(),
                    step.strategy(),
                    sides.left(requireNonNull(rows.get(lowered.left()))),
                    sides.right(requireNonNull(rows.get(step.right()))),
                    link.joinsPrevious() ? steps.get(steps.size() - 1).key() : key(step),
                    lowered.condition(),
                    result,
                    lowered.columns(),
                    lowered.where(),
                    link));
        }
        for (Input input : join.inputs()) {
            if (requireNonNull(rows.get(input)).isWide()
                    && input.given().size() < input.fields().size()) {
                diagnostics.error(
                        input.span(),
                        "with computed fields or processing time, an input can have " + RecordPlan.MOST_SLOTS
                                + " fields",
                        "list only the fields that the join uses; a long or a double that is not null counts twice");
            }
        }
        return new Plan(join, steps, outputs(steps.get(steps.size() - 1).result()), rowTypes);
    }

    private List<OutputPlan> outputs(RecordPlan result) {
        if (join.outputs().contains(join.output())) {
            return List.of(new OutputPlan(join.output(), "rows", result, List.of(), null));
        }
        Map<Expr, Expr> inResult = new HashMap<>();
        join.output()
                .columns()
                .forEach(column -> inResult.put(
                        column.formula().expr(),
                        new Expr.Ref(asField(column), column.formula().expr().nullable())));
        UnaryOperator<Formula> lower =
                formula -> formula.with(formula.expr().replacing(leaf -> requireNonNull(inResult.get(leaf))));
        return join.outputs().stream()
                .map(output -> new OutputPlan(
                        output,
                        variables.member(
                                JavaNames.lowerCamel(output.name()).startsWith("late")
                                        ? "output " + output.name()
                                        : output.name()),
                        record(
                                className(output.name() + " row"),
                                output.columns().stream().map(Planner::asField).toList(),
                                output.columns().get(0).formula().span()),
                        output.columns().stream()
                                .map(Output.Column::formula)
                                .map(lower)
                                .toList(),
                        output.where() == null ? null : lower.apply(output.where())))
                .toList();
    }

    private static Field asField(Output.Column column) {
        Expr value = column.formula().expr();
        String description =
                value instanceof Expr.Ref ref && !ref.field().description().isEmpty()
                        ? ref.field().description()
                        : column.formula().text();
        return new Field("", column.name(), value.type(), value.nullable(), description);
    }

    private RecordPlan key(Step step) {
        Names names = new Names("footprint");
        List<RecordPlan.Component> parts = new ArrayList<>();
        for (Step.Key key : step.keys()) {
            String name =
                    key.left().expr().fields().findFirst().map(Field::name).orElse("part");
            parts.add(new RecordPlan.Component(names.member(name), "key" + (parts.size() + 1), key.type(), false, ""));
        }
        return withinLimit(new RecordPlan("Key", parts), step.span());
    }

    private RecordPlan record(String name, List<Field> fields, Span span) {
        fields.forEach(field -> declareRows(field.type(), field.name(), span));
        Names names = new Names();
        return withinLimit(
                new RecordPlan(
                        name,
                        fields.stream()
                                .map(field -> RecordPlan.Component.of(field, names))
                                .toList()),
                span);
    }

    /** Row types are structural, so equal ones share a record, named after the first field that has it. */
    private void declareRows(Type type, String name, Span span) {
        if (type instanceof Type.ArrayOf array) {
            declareRows(array.element(), name, span);
        } else if (type instanceof Type.MapOf map) {
            declareRows(map.value(), name, span);
        } else if (type instanceof Type.RowOf row && !rowTypes.containsKey(row)) {
            List<Field> members = row.members().stream()
                    .map(member -> new Field("", member.name(), member.type(), true, ""))
                    .toList();
            rowTypes.put(row, record(className(name), members, span));
        }
    }

    /** File names are short, and a character can take four of their bytes. */
    private String className(String name) {
        String suffix = JavaNames.upperCamel(name);
        int length = Math.min(LONGEST_SUFFIX, suffix.codePointCount(0, suffix.length()));
        return classes.distinct(
                join.name() + (length == 0 ? "Input" : suffix.substring(0, suffix.offsetByCodePoints(0, length))));
    }

    private RecordPlan withinLimit(RecordPlan record, Span span) {
        if (record.components().size() > MOST_FIELDS) {
            diagnostics.error(
                    span,
                    "the limit is " + MOST_FIELDS + " fields, and " + record.name() + " would need "
                            + record.components().size(),
                    "list only the fields that the join uses");
        }
        return record;
    }
}
