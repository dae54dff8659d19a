package dev.joingen.check;

import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.Hints;
import dev.joingen.model.Endpoint;
import dev.joingen.relation.Output;
import dev.joingen.relation.Select;
import dev.joingen.spec.Spec;
import dev.joingen.spec.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the outputs, each over its {@code from} or over the spec's join. */
record Outputs(Sources sources, Diagnostics diagnostics) {
    /** It is empty if any output has an error. The join's rows are null if it has one, or if the spec has no join. */
    List<Output> check(List<Spec.Output> written, @Nullable Rows joined) {
        long readersOfJoin = written.stream()
                .filter(output -> !output.block().namesItsRows())
                .count();
        List<Output> outputs = new ArrayList<>();
        for (Spec.Output output : written) {
            Rows rows = output.block().namesItsRows() ? sources.namedIn(output.block()) : joined;
            Blocks blocks = new Blocks(diagnostics, output.sink().kind().hasKeys());
            Blocks.Checked block = rows == null ? null : blocks.check(output.block(), rows, readersOfJoin == 1);
            if (block != null) {
                outputs.add(new Output(
                        output.name(), block.select(), primaryKey(output, block), output.sink(), blocks.atWriting()));
            }
        }
        return outputs.size() == written.size() ? outputs : List.of();
    }

    /** A changelog of groups has their key, unless the output names another. */
    private List<String> primaryKey(Spec.Output output, Blocks.Checked block) {
        List<String> names =
                block.select().columns().stream().map(Select.Column::name).toList();
        for (Value.Text key : output.primaryKey()) {
            if (!names.contains(key.text())) {
                diagnostics.error(
                        key.span(), "the output has no column '" + key.text() + "'", Hints.choose(key.text(), names));
            } else if (!output.sink().kind().hasKeys()) {
                diagnostics.warning(
                        output.primaryKey().get(0).span(),
                        "a " + output.sink().kind() + " sink only appends, so primary_key has no effect",
                        "it makes Kafka, JDBC and connector sinks upsert");
            }
        }
        if (!output.primaryKey().isEmpty()
                && output.sink().kind().hasKeys()
                && (output.sink().isChangelog() || output.sink().options().containsKey(Endpoint.CHANGES))) {
            diagnostics.error(
                    output.primaryKey().get(0).span(),
                    "a sink with " + (output.sink().isChangelog() ? "changelog: true" : "changes: final")
                            + " does not upsert, so it would ignore primary_key",
                    "remove that option to keep one row for each key, or remove primary_key");
        }
        boolean hasGroups = output.block().group() != null || output.block().top() != null;
        return output.primaryKey().isEmpty() && output.sink().kind().hasKeys() && hasGroups
                ? block.select().uniqueColumns()
                : output.primaryKey().stream().map(Value.Text::text).distinct().toList();
    }
}
