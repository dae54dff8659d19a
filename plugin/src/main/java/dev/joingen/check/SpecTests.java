package dev.joingen.check;

import static java.util.Objects.requireNonNull;

import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.Hints;
import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.Span;
import dev.joingen.model.Expr;
import dev.joingen.model.Field;
import dev.joingen.model.Type;
import dev.joingen.relation.CheckedSpec;
import dev.joingen.relation.Input;
import dev.joingen.relation.Output;
import dev.joingen.relation.SpecTest;
import dev.joingen.spec.Spec;
import dev.joingen.spec.Value;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Checks a spec's tests against its inputs and its output. */
final class SpecTests {
    /** Each test becomes a method of one class. */
    private static final int MOST_VALUES = 2_000;

    private static final int MOST_VALUES_IN_ALL = 20_000;
    /** A changing table's watermark says that it is loaded. This one is behind no other input's. */
    private static final Instant LOADED = Instant.parse("9999-12-31T23:59:59.999Z");

    private static final List<String> OPS = List.of("+I", "-U", "+U", "-D");

    private final CheckedSpec spec;
    private final Diagnostics diagnostics;
    private final Map<String, Input> inputs = new LinkedHashMap<>();
    private final List<Input> timed;
    private final TestValueParser parser;
    private int values;

    SpecTests(CheckedSpec spec, Diagnostics diagnostics) {
        this.spec = spec;
        this.diagnostics = diagnostics;
        spec.inputs().forEach(input -> inputs.put(input.name(), input));
        this.timed = spec.timedInputs();
        this.parser = new TestValueParser(Objects.requireNonNullElse(spec.zone(), ZoneOffset.UTC));
    }

    List<SpecTest> check(List<Spec.Test> tests) {
        List<SpecTest> examples = new ArrayList<>();
        for (Spec.Test test : tests) {
            int before = values;
            examples.add(example(test));
            if (values - before > MOST_VALUES || (values > MOST_VALUES_IN_ALL && before <= MOST_VALUES_IN_ALL)) {
                diagnostics.error(
                        test.name().span(),
                        "the limit is " + MOST_VALUES + " values in a test, and " + MOST_VALUES_IN_ALL
                                + " in all of a spec's",
                        "put this many rows into files, and test the job on those");
            }
        }
        return examples;
    }

    private SpecTest example(Spec.Test test) {
        List<SpecTest.Act> acts = new ArrayList<>();
        int errors = diagnostics.errors();
        test.given().forEach(entry -> add(acts, () -> rows(input(entry.key(), List.of()), entry.value())));
        spec.inputs().stream()
                .filter(spec.usage()::isFollowedTable)
                .forEach(table -> acts.add(new SpecTest.Watermark(table, LOADED)));
        test.steps().forEach(entry -> add(acts, () -> step(entry)));
        if (!test.atTheEnd().isEmpty()) {
            acts.add(new SpecTest.End());
        }
        test.atTheEnd().forEach(entry -> add(acts, () -> step(entry)));
        boolean expects =
                acts.stream().anyMatch(act -> act instanceof SpecTest.Expect || act instanceof SpecTest.ExpectLate);
        if (!expects && diagnostics.errors() == errors) {
            diagnostics.error(test.name().span(), "this test expects nothing", "add a step such as - expect: []");
        }
        return new SpecTest(test.name().text(), test.name().span(), acts);
    }

    private void add(List<SpecTest.Act> acts, Supplier<List<SpecTest.Act>> more) {
        acts.addAll(Objects.requireNonNullElse(diagnostics.attempt(more), List.of()));
    }

    private List<SpecTest.Act> step(Value.Entry step) {
        Span span = step.key().span();
        return switch (step.key().text()) {
            case "watermark" -> watermarks(step);
            case "expect" -> expectations(step);
            case "expect_late" -> List.of(new SpecTest.ExpectLate(span, late(step)));
            default -> {
                Input input = input(step.key(), List.of("watermark", "expect", "expect_late"));
                if (isTable(input)) {
                    throw new Mistake(
                            span,
                            input.name() + " is a lookup's table, which does not change in a test",
                            "put its rows under given");
                }
                yield rows(input, step.value());
            }
        };
    }

    private Input input(Value.Text name, List<String> alternatives) {
        Input input = inputs.get(name.text());
        if (input == null) {
            throw new Mistake(
                    name.span(),
                    "there is no input '" + name.text() + "'",
                    Hints.choose(
                            name.text(),
                            Stream.concat(inputs.keySet().stream(), alternatives.stream())
                                    .toList()));
        }
        return input;
    }

    private boolean isTable(Input input) {
        return spec.streams().noneMatch(input::equals);
    }

    /** A list of rows, or one alone. Each row's mistake is reported. */
    private <T> List<T> each(Value rows, Function<Value, T> reader) {
        List<T> all = new ArrayList<>();
        for (Value row : rows instanceof Value.Items list ? list.items() : List.of(rows)) {
            Stream.ofNullable(diagnostics.attempt(() -> reader.apply(row))).forEach(all::add);
        }
        return all;
    }

    private List<SpecTest.Act> rows(Input input, Value rows) {
        return each(rows, row -> row(input, row));
    }

    private SpecTest.Act row(Input input, Value row) {
        boolean changes = input.isChanging() && !isTable(input);
        List<Field> fields =
                input.fields().stream().filter(field -> !field.isComputed()).toList();
        Map<String, SpecTest.Datum> given = named(
                row,
                fields,
                changes,
                input.name() + (input.computed().isEmpty() ? " has no field" : " is given no field"));
        SpecTest.Datum op = changes
                        && input.fields().stream()
                                .noneMatch(field -> field.name().equals(SpecTest.OP))
                ? given.get(SpecTest.OP)
                : null;
        String kind = op == null ? "+I" : String.valueOf(op.text());
        List<SpecTest.Datum> all = new ArrayList<>();
        for (Field field : fields) {
            SpecTest.Datum value = given.getOrDefault(field.name(), new SpecTest.Datum(field.type(), null));
            boolean lacks = value.text() == null && !field.nullable();
            if (lacks
                    && (kind.startsWith("+")
                            || input.primaryKey().isEmpty()
                            || input.primaryKey().contains(field))) {
                throw new Mistake(
                        row.span(),
                        field.name() + " is not null, so this row of " + input.name() + " needs a value for it");
            }
            all.add(lacks ? TestValueParser.blank(field.type()) : value);
        }
        values += 1 + (all.size() - given.size()) / 8;
        return new SpecTest.Row(input, kind, all);
    }

    /** Where the outputs have names, each that is named gets its rows. */
    private List<SpecTest.Act> expectations(Value.Entry step) {
        List<String> names = spec.outputs().stream().map(Output::name).toList();
        if (names.contains("")) {
            return List.of(new SpecTest.Expect(
                    step.key().span(),
                    spec.outputs().get(0),
                    each(step.value(), row -> result(spec.outputs().get(0), row))));
        }
        if (step.value() instanceof Value.Items list && list.items().isEmpty()) {
            return spec.outputs().stream()
                    .<SpecTest.Act>map(output -> new SpecTest.Expect(step.key().span(), output, List.of()))
                    .toList();
        }
        if (!(step.value() instanceof Value.Entries)) {
            throw new Mistake(
                    step.value().span(),
                    "the spec has outputs, so expect names them",
                    "such as expect: {" + names.get(0) + ": [...]}");
        }
        List<SpecTest.Act> acts = new ArrayList<>();
        TestValueParser.named(step.value(), names, "there is no output").forEach((name, rows) -> {
            Output output = spec.outputs().get(names.indexOf(name));
            acts.add(new SpecTest.Expect(rows.span(), output, each(rows, row -> result(output, row))));
        });
        return acts;
    }

    private Map<String, SpecTest.Datum> result(Output output, Value row) {
        List<Field> columns = output.columns().stream()
                .map(column -> new Field(
                        "",
                        column.name(),
                        column.formula().type(),
                        true,
                        column.formula().expr() instanceof Expr.Ref ref
                                ? ref.field().format()
                                : null,
                        null,
                        null,
                        ""))
                .toList();
        return named(row, columns, output.changes(), "the output has no column");
    }

    private Map<String, SpecTest.Datum> named(Value row, List<Field> fields, boolean mayHaveOp, String owner) {
        List<String> names = fields.stream().map(Field::name).toList();
        Map<String, SpecTest.Datum> data = new LinkedHashMap<>();
        TestValueParser.named(
                        row,
                        mayHaveOp
                                ? Stream.concat(names.stream(), Stream.of(SpecTest.OP))
                                        .toList()
                                : names,
                        owner)
                .forEach((name, value) -> {
                    int index = names.indexOf(name);
                    data.put(
                            name,
                            index < 0
                                    ? op(value)
                                    : parser.read(
                                            value,
                                            fields.get(index).type(),
                                            fields.get(index).format()));
                });
        values += 1 + data.values().stream().mapToInt(SpecTests::size).sum();
        return data;
    }

    private static int size(SpecTest.Datum datum) {
        return 1 + datum.parts().stream().mapToInt(SpecTests::size).sum();
    }

    private static SpecTest.Datum op(Value value) {
        if (!(value instanceof Value.Text text) || !OPS.contains(text.text())) {
            throw new Mistake(value.span(), SpecTest.OP + " is one of " + String.join(", ", OPS));
        }
        return new SpecTest.Datum(Type.Simple.STRING, text.text());
    }

    /** One time for all inputs, or one for each that is named. */
    private List<SpecTest.Act> watermarks(Value.Entry step) {
        requireTime(step);
        Map<Input, Value> times = new LinkedHashMap<>();
        if (step.value() instanceof Value.Entries each) {
            each.entries().forEach(entry -> times.put(timedInput(entry.key()), entry.value()));
        } else {
            timed.forEach(input -> times.put(input, step.value()));
        }
        List<SpecTest.Act> marks = new ArrayList<>();
        times.forEach((input, value) -> {
            String time = parser.read(
                            value,
                            Type.Simple.TIMESTAMP,
                            requireNonNull(input.time()).field().format())
                    .text();
            if (time == null) {
                throw new Mistake(step.key().span(), "a watermark needs a time", "such as 2026-01-01T10:00:00Z");
            }
            marks.add(new SpecTest.Watermark(input, Instant.parse(time)));
        });
        values += marks.size();
        return marks;
    }

    private void requireTime(Value.Entry step) {
        if (timed.isEmpty()) {
            throw new Mistake(
                    step.key().span(), "this join does not go by time, so it has no watermark and no late rows");
        }
    }

    private Input timedInput(Value.Text name) {
        Input input = input(name, List.of());
        if (!timed.contains(input)) {
            throw new Mistake(name.span(), "the join does not go by the time of " + input.name());
        }
        return input;
    }

    /** Rows by input, as in {@code given}; or a list of rows. */
    private List<Map<Input, Map<String, SpecTest.Datum>>> late(Value.Entry step) {
        requireTime(step);
        if (!(step.value() instanceof Value.Entries byInput)) {
            return each(step.value(), this::lateRow);
        }
        List<Map<Input, Map<String, SpecTest.Datum>>> rows = new ArrayList<>();
        byInput.entries()
                .forEach(entry -> rows.addAll(each(entry.value(), row -> lateRow(timedInput(entry.key()), row))));
        return rows;
    }

    /** A row as the {@code late} sink has it, or under its input's name, or else its fields alone. */
    private Map<Input, Map<String, SpecTest.Datum>> lateRow(Value row) {
        List<Value.Entry> entries = TestValueParser.entries(row);
        Map<String, Value> keys = new HashMap<>();
        entries.forEach(entry -> keys.put(entry.key().text(), entry.value()));
        List<Input> able = timed.stream()
                .filter(input ->
                        input.fields().stream().map(Field::name).toList().containsAll(keys.keySet()))
                .toList();
        if (!able.isEmpty()) {
            Map<Input, Map<String, SpecTest.Datum>> readings = new LinkedHashMap<>();
            able.forEach(input -> Stream.ofNullable(new Diagnostics().attempt(() -> lateRow(input, row)))
                    .forEach(readings::putAll));
            return readings.isEmpty() ? lateRow(able.get(0), row) : readings;
        }
        if (keys.get("input") instanceof Value.Text name) {
            Value rest = new Value.Entries(
                    entries.stream()
                            .filter(entry -> !entry.key().text().equals("input"))
                            .toList(),
                    row.span());
            return lateRow(timedInput(name), keys.size() == 2 ? keys.getOrDefault("row", rest) : rest);
        }
        boolean underName =
                entries.size() == 1 && inputs.containsKey(entries.get(0).key().text());
        return underName
                ? lateRow(timedInput(entries.get(0).key()), entries.get(0).value())
                : lateRow(timed.get(0), row);
    }

    private Map<Input, Map<String, SpecTest.Datum>> lateRow(Input input, Value row) {
        return Map.of(input, named(row, input.fields(), false, input.name() + " has no field"));
    }
}
