package dev.joingen.compat;

import dev.joingen.model.Endpoint;
import dev.joingen.relation.CheckedSpec;
import dev.joingen.relation.Output;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An output's facts. Its columns count only in a changelog, whose rows must be taken back as they were added. */
record OutputFacts(CheckedSpec spec, Output output) implements NodeFacts {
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
            }
        }
        if (!output.name().isEmpty() && spec.hasJob()) {
            facts.add(new Fact(
                    "output " + output.name(), "has a sink", output.sink().span()));
        }
        return Stream.concat(facts.build(), connector(output.role(), output.sink()));
    }

    static Stream<Fact> connector(String role, @Nullable Endpoint sink) {
        return sink != null && sink.kind() == Endpoint.Kind.CONNECTOR
                ? Stream.of(new Fact("connector of " + role, sink.text("connector"), sink.span()))
                : Stream.empty();
    }
}
