package dev.joingen.plan;

import static java.util.Objects.requireNonNull;

import dev.joingen.diagnostic.Span;
import dev.joingen.model.Field;
import dev.joingen.model.Formula;
import dev.joingen.model.JavaNames;
import dev.joingen.model.Names;
import dev.joingen.model.Type;
import dev.joingen.relation.CheckedSpec;
import dev.joingen.relation.Grouping;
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

    /** By a step's label. */
    private final Map<String, StepName> steps = new HashMap<>();

    // These are by the name of an input, a view or a step's result.
    private final Map<String, RecordPlan> inputRecords = new HashMap<>();
    private final Map<String, String> inputVariables = new HashMap<>();
    private final Map<String, String> resultClasses = new HashMap<>();

    // These are by the name of an output.
    private final Map<String, RecordPlan> outputRecords = new HashMap<>();
    private final Map<String, String> outputAccessors = new HashMap<>();

    private final List<DeclaredRecord> declared = new ArrayList<>();
    private final FieldPruner pruner;

    /** What the spec's own join and its outputs are called is settled here. Blocks and views are named later, as they are planned. */
    Naming(CheckedSpec spec, FieldPruner pruner) {
        this.spec = spec;
        this.pruner = pruner;
        this.classes = new Names(Stream.of("Join", "Job", "Row", "Shapes")
                .map(suffix -> spec.name() + suffix)
                .toArray(String[]::new));
        if (spec.unnamedOutput().isEmpty()) {
            classes.distinct(spec.name() + "Outputs");
        }
        spec.inputs()
                .forEach(input ->
                        inputRecords.put(input.name(), record(className(input.name()), input.fields(), input.span())));
        List<Join> chain = spec.join() == null ? List.of() : spec.join().joins();
        IntStream.rangeClosed(1, chain.size()).forEach(number -> variables.distinct("step" + number));
        IntStream.rangeClosed(1, spec.inputs().size()).forEach(number -> variables.distinct("firsts" + number));
        nameSteps(chain, spec.name(), "");
        spec.outputs().forEach(this::nameOutput);
    }

    /** The steps of a view's join. */
    void nameSteps(List<Join> chain, BlockName view) {
        nameSteps(chain, spec.name() + "." + view.path(), view.name());
    }

    private void nameSteps(List<Join> chain, String prefix, String view) {
        for (Join step : chain) {
            String number = chain.size() == 1 ? "" : String.valueOf(step.number());
            String className = classes.distinct(spec.name() + suffix(view) + "Step" + number);
            steps.put(step.label(), new StepName(number.isEmpty() ? prefix : prefix + "." + number, className));
            if (step.number() < chain.size()) {
                resultClasses.put(pruner.nameOf(step), classes.distinct(className + "Row"));
            }
            if (step.left() instanceof Join previous) {
                inputVariables.put(pruner.nameOf(previous), variables.member("after " + pruner.nameOf(previous)));
            } else {
                variableOf(step.left().traits().first());
            }
            variableOf(step.rightInput());
        }
    }

    private void nameOutput(Output output) {
        String name = output.name();
        if (name.isEmpty()) {
            outputRecords.put(name, result(output.columns()));
            return;
        }
        outputAccessors.put(name, accessor("output", name));
        outputRecords.put(
                name,
                declare(
                        record(className(name + " row"), output.columns()),
                        "output " + name,
                        "A row of the output " + name + ".",
                        true));
    }

    /** The result's accessors of late rows begin with "late". */
    private String accessor(String kind, String name) {
        return variables.member(JavaNames.lowerCamel(name).startsWith("late") ? kind + " " + name : name);
    }

    StepName of(Join step) {
        return requireNonNull(steps.get(step.label()));
    }

    /** For the operators of one key of a block, such as its "group". */
    StepName of(BlockName block, String part) {
        return new StepName(
                spec.name() + "." + block.path() + "." + part,
                classes.distinct(spec.name() + suffix(block.name()) + suffix(part)));
    }

    StepName ofShared(Input input) {
        return new StepName(spec.name(), classes.distinct(spec.name() + suffix(input.name()) + "Input"));
    }

    /** The record of a declared input, or of a view or a step's result that has been declared. */
    RecordPlan recordOf(Input input) {
        return requireNonNull(inputRecords.get(input.name()));
    }

    /** A view's variable is also its accessor. */
    String variableOf(Input input) {
        return inputVariables.computeIfAbsent(
                input.name(), name -> input.isDeclared() ? variables.member(name) : accessor("view", name));
    }

    RecordPlan recordOf(Output output) {
        return requireNonNull(outputRecords.get(output.name()));
    }

    String accessorOf(Output output) {
        return outputAccessors.getOrDefault(output.name(), "rows");
    }

    /** Declares the record that {@code rows()} gives. */
    RecordPlan result(List<Select.Column> columns) {
        return declare(
                record(spec.name() + "Row", columns),
                "result",
                "A row of the result of " + spec.name() + "Join.",
                true);
    }

    RecordPlan declareStepResult(Join step, Input result) {
        RecordPlan row = record(requireNonNull(resultClasses.get(result.name())), result.fields(), step.span());
        inputRecords.put(result.name(), row);
        return declare(
                row,
                "result of " + of(step).name(),
                "What later steps need of a result of " + of(step).className() + ".",
                false);
    }

    RecordPlan declareView(Input view) {
        RecordPlan row = record(className(view.name()), view.fields(), view.span());
        inputRecords.put(view.name(), row);
        return declare(
                row,
                "view " + view.name(),
                view.description().isEmpty() ? "A row of the view " + view.name() + "." : view.description(),
                true);
    }

    /** Declares the record of the rows that one key of a block, such as its "top", reads. */
    RecordPlan declareRowsFor(BlockName block, String part, List<Select.Column> columns) {
        RecordPlan row = record(classes.distinct(spec.name() + suffix(block.name()) + suffix(part) + "Input"), columns);
        return declare(
                row,
                "rows of " + block.path() + "." + part,
                "What the " + part + " of " + block.label() + " reads of a row.",
                false);
    }

    private RecordPlan declare(RecordPlan row, String role, String description, boolean visible) {
        declared.add(new DeclaredRecord(row, role, description, visible));
        return row;
    }

    List<DeclaredRecord> declared() {
        return declared;
    }

    /** Declares the records of the rows that the formula makes with ROW. */
    void declareRowsIn(Formula formula) {
        formula.expr().parts().forEach(part -> declareRows(part.type(), "tuple", formula.span()));
    }

    Map<Type.RowOf, RecordPlan> rowTypes() {
        return rowTypes;
    }

    /** To be asked last, so that it takes no name that an earlier release gave to another class. */
    String tablesClass() {
        return classes.distinct(spec.name() + "Tables");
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

    /** A group's key. That of a block without {@code by} has one constant part, since a key cannot be empty. */
    static RecordPlan key(Grouping grouping) {
        Names names = new Names("footprint");
        List<RecordPlan.Component> parts = new ArrayList<>();
        for (Formula key : grouping.by()) {
            String name = key.expr().fields().findFirst().map(Field::name).orElse("part");
            parts.add(new RecordPlan.Component(
                    names.member(name),
                    "key" + (parts.size() + 1),
                    key.type(),
                    key.expr().nullable(),
                    ""));
        }
        return new RecordPlan(
                "Key",
                parts.isEmpty()
                        ? List.of(new RecordPlan.Component("all", "all", Type.Simple.BOOLEAN, false, ""))
                        : parts,
                grouping.span());
    }

    private RecordPlan record(String name, List<Select.Column> columns) {
        return record(
                name,
                columns.stream().map(column -> column.asField("")).toList(),
                columns.get(0).formula().span());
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
    private static String suffix(String name) {
        String suffix = JavaNames.upperCamel(name);
        return suffix.substring(
                0, suffix.offsetByCodePoints(0, Math.min(LONGEST_SUFFIX, suffix.codePointCount(0, suffix.length()))));
    }

    private String className(String name) {
        return classes.distinct(spec.name() + (suffix(name).isEmpty() ? "Input" : suffix(name)));
    }
}
