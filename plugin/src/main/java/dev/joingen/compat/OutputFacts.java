package dev.joingen.compat;

import static java.util.stream.Collectors.joining;

import dev.joingen.model.Endpoint;
import dev.joingen.relation.CheckedSpec;
import dev.joingen.relation.Output;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An output's facts. Its columns count only in a changelog, whose rows must be taken back as they were added. */
record OutputFacts(CheckedSpec spec, Output output) implements NodeFacts {
    static final String OPEN_FILES = "part files of the ";

    @Override
    public Stream<Fact> facts() {
        Stream.Builder<Fact> facts = Stream.builder();
        if (output.select().traits().changes()) {
            String of = output.name().isEmpty() ? "" : " of " + output.name();
            output.columns()
                    .forEach(column -> facts.add(new Fact(
                            "column " + column.name() + of,
                            Notation.typed(column.formula()),
                            column.formula().span())));
            if (output.where() != null) {
                facts.add(new Fact(
                        "where" + of,
                        Notation.of(output.where().expr()),
                        output.where().span()));
            }
            if (output.upserts() && spec.hasJob()) {
                facts.add(new Fact(
                        "primary key of the " + output.role(),
                        String.join(", ", output.primaryKey()),
                        output.sink().span()));
                facts.add(new Fact(
                        "primary key of the " + output.role() + Facts.ORDER,
                        writtenKey(),
                        output.sink().span()));
            }
        }
        if (output.sink().options().keySet().stream().anyMatch(key -> key.startsWith("roll."))
                && !output.marksPartitions()) {
            facts.add(new Fact(
                    OPEN_FILES + output.role(),
                    "stay open across checkpoints",
                    output.sink().span()));
        }
        if (!output.name().isEmpty() && spec.hasJob()) {
            facts.add(new Fact(
                    "output " + output.name(), "has a sink", output.sink().span()));
        }
        return Stream.concat(facts.build(), connector(output.role(), output.sink()));
    }

    /** What a key's text depends on, in the state and in Kafka. Whole numbers of any width have the same. */
    private String writtenKey() {
        return output.columns().stream()
                .filter(column -> output.primaryKey().contains(column.name()))
                .map(column -> column.name() + " "
                        + Notation.of(column.formula().type(), true).replaceFirst("^(short|int)$", "long"))
                .collect(joining(", "));
    }

    static Stream<Fact> connector(String role, @Nullable Endpoint sink) {
        return sink != null && sink.kind() == Endpoint.Kind.CONNECTOR
                ? Stream.of(new Fact(
                        "connector of " + role,
                        sink.options().containsKey(Endpoint.CATALOG)
                                ? TableNotation.ofCatalog(sink) + " table=" + sink.text("table")
                                : sink.text("connector"),
                        sink.span()))
                : Stream.empty();
    }
}
