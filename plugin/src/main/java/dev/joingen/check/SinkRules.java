package dev.joingen.check;

import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.model.Endpoint;
import dev.joingen.model.Type;
import dev.joingen.relation.CheckedSpec;
import dev.joingen.relation.Output;
import dev.joingen.relation.Select;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** What a join's sinks ask of its result and of each other. */
record SinkRules(Diagnostics diagnostics, CheckedSpec spec) {
    void check() {
        spec.outputs().forEach(this::check);
        Set<String> folders = new HashSet<>();
        Stream.concat(spec.outputs().stream().map(Output::sink), Stream.of(spec.late(), spec.rejects()))
                .filter(one -> one != null && one.kind() == Endpoint.Kind.FILE)
                .filter(one -> !folders.add(one.text("file").replaceFirst("/+$", "")))
                .forEach(one ->
                        diagnostics.error(one.span(), "another sink writes to this folder, and their rows would mix"));
    }

    private void check(Output output) {
        Endpoint sink = output.sink();
        boolean changelog = output.changes();
        if (changelog && sink.kind().hasKeys() && output.primaryKey().isEmpty()) {
            diagnostics.error(
                    sink.span(),
                    "this output takes rows back, and a " + sink.kind() + " sink needs a key to find them by",
                    "add primary_key to the output, with the columns that tell its rows apart");
        }
        for (Select.Column column : output.columns()) {
            Type type = column.formula().type();
            if (changelog && !sink.kind().hasKeys() && column.name().equals("_op")) {
                diagnostics.error(
                        column.formula().span(),
                        "a changelog has a column _op of its own",
                        "give this one another name with AS");
            } else if (output.upserts()
                    && output.primaryKey().contains(column.name())
                    && (type.isFloating() || type.isNested())) {
                diagnostics.error(column.formula().span(), "a primary key cannot be " + type);
            }
        }
        new MessageKeyRules(diagnostics, sink)
                .check(
                        "the output has no column",
                        output.columns().stream().map(Select.Column::name).toList(),
                        output.primaryKey());
    }
}
