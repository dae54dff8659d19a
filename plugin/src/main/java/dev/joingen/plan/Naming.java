package dev.joingen.plan;

import static java.util.Objects.requireNonNull;

import dev.joingen.diagnostic.Span;
import dev.joingen.model.Expr;
import dev.joingen.model.Field;
import dev.joingen.model.JavaNames;
import dev.joingen.model.Names;
import dev.joingen.model.Type;
import dev.joingen.relation.CheckedSpec;
import dev.joingen.relation.Input;
import dev.joingen.relation.Join;
import dev.joingen.relation.Output;
import dev.joingen.relation.Select;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Names a spec's classes, records and variables.
 *
 * <p>Where two names clash, the later one gets a number. Users' code has these names, so the order in which they are
 * handed out never changes, nor does the list of those that are reserved.
 */
final class Naming {
    private static final int LONGEST_SUFFIX = 40;

    private final CheckedSpec spec;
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
    private final List<StepName> steps = new ArrayList<>();

    // These are by the name of an input, or of an output.
    private final Map<String, RecordPlan> inputRecords = new HashMap<>();
    private final Map<String, String> inputVariables = new HashMap<>();
    private final Map<String, RecordPlan> outputRecords = new HashMap<>();
    private final Map<String, String> outputAccessors = new HashMap<>();

    private final RecordPlan result;

    /** The select is what the last step computes. */
    Naming(CheckedSpec spec, List<PrunedJoin> chain, Select select) {
        this.spec = spec;
        this.classes = new Names(Stream.of("Join", "Job", "Row", "Shapes")
                .map(suffix -> spec.name() + suffix)
                .toArray(String[]::new));
        if (spec.unnamedOutput().isEmpty()) {
            classes.distinct(spec.name() + "Outputs");
        }
        spec.inputs()
                .forEach(input ->
                        inputRecords.put(input.name(), record(className(input.name()), input.fields(), input.span())));
        IntStream.rangeClosed(1, chain.size()).forEach(number -> variables.distinct("step" + number));
        IntStream.rangeClosed(1, spec.inputs().size()).forEach(number -> variables.distinct("firsts" + number));
        chain.forEach(step -> nameStep(
                step, chain.size() == 1 ? "" : String.valueOf(step.join().number())));
        this.result = record(spec.name() + "Row", select);
        spec.outputs().stream().filter(output -> !output.name().isEmpty()).forEach(this::nameOutput);
    }

    private void nameStep(PrunedJoin step, String number) {
        String className = classes.distinct(spec.name() + "Step" + number);
        steps.add(new StepName(number.isEmpty() ? spec.name() : spec.name() + "." + number, className));
        if (step.result() != null) {
            inputRecords.put(
                    step.result().name(),
                    record(
                            classes.distinct(className + "Row"),
                            step.result().fields(),
                            step.join().span()));
        }
        String left = step.left().name();
        String right = step.join().rightInput().name();
        inputVariables.put(left, variables.member(step.before() == null ? left : "after " + left));
        inputVariables.put(right, variables.member(right));
    }

    /** The result's accessors of late rows begin with "late". */
    private void nameOutput(Output output) {
        String name = output.name();
        outputAccessors.put(
                name, variables.member(JavaNames.lowerCamel(name).startsWith("late") ? "output " + name : name));
        outputRecords.put(name, record(className(name + " row"), output.select()));
    }

    StepName of(Join step) {
        return steps.get(step.number() - 1);
    }

    RecordPlan recordOf(Input input) {
        return requireNonNull(inputRecords.get(input.name()));
    }

    String variableOf(Input input) {
        return requireNonNull(inputVariables.get(input.name()));
    }

    RecordPlan recordOf(Output output) {
        return outputRecords.getOrDefault(output.name(), result);
    }

    String accessorOf(Output output) {
        return outputAccessors.getOrDefault(output.name(), "rows");
    }

    /** The record of the last step's result. */
    RecordPlan result() {
        return result;
    }

    Map<Type.RowOf, RecordPlan> rowTypes() {
        return rowTypes;
    }

    /** For a variable that no user's code sees. */
    String local(String words) {
        return variables.member(words);
    }

    static RecordPlan key(Join step) {
        Names names = new Names("footprint");
        List<RecordPlan.Component> parts = new ArrayList<>();
        for (Join.Key key : step.keys()) {
            String name =
                    key.left().expr().fields().findFirst().map(Field::name).orElse("part");
            parts.add(new RecordPlan.Component(names.member(name), "key" + (parts.size() + 1), key.type(), false, ""));
        }
        return new RecordPlan("Key", parts, step.span());
    }

    private RecordPlan record(String name, Select select) {
        return record(
                name,
                select.columns().stream().map(Naming::asField).toList(),
                select.columns().get(0).formula().span());
    }

    static Field asField(Select.Column column) {
        Expr value = column.formula().expr();
        String description =
                value instanceof Expr.Ref ref && !ref.field().description().isEmpty()
                        ? ref.field().description()
                        : column.formula().text();
        return new Field("", column.name(), value.type(), value.nullable(), description);
    }

    private RecordPlan record(String name, List<Field> fields, Span span) {
        fields.forEach(field -> declareRows(field.type(), field.name(), span));
        Names names = new Names();
        return new RecordPlan(
                name,
                fields.stream()
                        .map(field -> RecordPlan.Component.of(field, names))
                        .toList(),
                span);
    }

    /** Row types are structural, so equal ones share a record, named after the first field that has it. */
    private void declareRows(Type type, String name, Span span) {
        type.match(
                        simple -> Optional.<Type>empty(),
                        decimal -> Optional.<Type>empty(),
                        array -> Optional.of(array.element()),
                        map -> Optional.of(map.value()),
                        row -> Optional.<Type>empty())
                .ifPresent(element -> declareRows(element, name, span));
        if (type instanceof Type.RowOf row && !rowTypes.containsKey(row)) {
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
                spec.name() + (length == 0 ? "Input" : suffix.substring(0, suffix.offsetByCodePoints(0, length))));
    }
}
