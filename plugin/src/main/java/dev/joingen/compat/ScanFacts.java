package dev.joingen.compat;

import static java.util.Objects.requireNonNull;

import dev.joingen.model.Endpoint;
import dev.joingen.model.Field;
import dev.joingen.model.Setting;
import dev.joingen.plan.InputPlan;
import dev.joingen.plan.Plan;
import dev.joingen.plan.ScanNode;
import dev.joingen.plan.SidePlan;
import dev.joingen.relation.Input;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An input's facts: its time, the identity of its rows, and its source. */
record ScanFacts(Plan plan, ScanNode scan) implements NodeFacts {
    @Override
    public Stream<Fact> facts() {
        Stream.Builder<Fact> facts = Stream.builder();
        InputPlan side = scan.side();
        Input input = side.input();
        if (side.role() == SidePlan.Role.TABLE) {
            return Stream.empty();
        }
        if (plan.canBeLate(side)) {
            facts.add(new Fact(
                    "time of " + input.name(),
                    requireNonNull(input.time()).field().name()
                            + (input.hasFineTime()
                                    ? " " + Notation.of(input.time().field().type())
                                    : ""),
                    input.span()));
        }

        // Saved rows keep the values that the old formula gave, which matters where they are filed by them.
        Stream<Field> filing = Stream.of(
                        new BlockFacts(plan.spec()).filingFields().filter(input.fields()::contains),
                        Stream.ofNullable(input.time()).map(Input.Time::field),
                        Stream.ofNullable(input.dedupe()).flatMap(dedupe -> dedupe.by().stream()))
                .flatMap(fields -> fields);
        // Without a primary key, a deletion finds its row by all of its fields.
        boolean byAllFields = side.role() != SidePlan.Role.VERSIONS
                && input.isChanging()
                && input.primaryKey().isEmpty();
        (byAllFields ? input.fields().stream() : filing)
                .filter(Field::isComputed)
                .forEach(field -> facts.add(new Fact(
                        "formula of " + input.name() + "." + field.name(),
                        Notation.of(requireNonNull(input.computed().get(field)).expr()),
                        input.span())));
        if (side.role() != SidePlan.Role.VERSIONS && input.isChanging()) {
            if (input.primaryKey().isEmpty()) {
                facts.add(new Fact(
                        "rows of " + input.name(),
                        Notation.ofFields(input.fields())
                                + (input.filter() == null
                                        ? ""
                                        : " if " + Notation.of(input.filter().expr())),
                        input.span()));
            } else {
                facts.add(new Fact(
                        "primary key of " + input.name(), Notation.ofFields(input.primaryKey()), input.span()));
                if (input.filter() != null) {
                    facts.add(new Fact(
                            "filter of " + input.name(),
                            Notation.of(input.filter().expr()),
                            input.filter().span()));
                }
            }
        }
        Endpoint source = input.source();
        if (source != null && plan.spec().hasJob()) {
            facts.add(new Fact(
                    "source of " + input.name(),
                    source.withHistory().map(ScanFacts::place).collect(Collectors.joining(", then "))
                            + (scan.sharesTopicOf() == null ? "" : ", read with " + scan.sharesTopicOf())
                            + (source.options().containsKey("watch") ? ", watched" : "")
                            + Optional.ofNullable(scan.readAs())
                                    .map(first -> ", read as " + first.input().name())
                                    .orElse(""),
                    source.span()));
            String tables = source.withHistory()
                    .filter(part -> part.kind() == Endpoint.Kind.CONNECTOR)
                    .map(TableNotation::ofSource)
                    .collect(Collectors.joining(", then "));
            if (!tables.isEmpty()) {
                facts.add(new Fact("table of " + input.name(), tables, source.span()));
            }
            // Flink's planner stores the rows of a table that gives only each key's new row.
            if (source.isChangelog()
                    && (source.options().containsKey(Endpoint.CATALOG)
                            || source.text("connector").startsWith("upsert-"))) {
                facts.add(new Fact("columns of " + input.name(), Notation.ofFields(input.given()), input.span()));
            }
        }
        return facts.build();
    }

    private static String place(Endpoint source) {
        Setting what = source.kind() == Endpoint.Kind.FILE || source.kind() == Endpoint.Kind.JDBC
                ? null
                : source.options().get(source.kind().toString());
        return Notation.of(source.kind())
                + (what == null ? "" : " " + String.join(", ", what.templates()))
                + (source.text("table").isEmpty() ? "" : ", table " + source.text("table"))
                + (source.text(Endpoint.UNTIL).isEmpty() ? "" : " until " + source.text(Endpoint.UNTIL));
    }
}
