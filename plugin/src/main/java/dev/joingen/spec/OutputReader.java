package dev.joingen.spec;

import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.Span;
import dev.joingen.model.Endpoint;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads {@code output} or {@code outputs}. A spec without either prints all that its join gives. */
record OutputReader(BlockReader blocks, EndpointReader endpoints, Span start) {
    List<Spec.Output> readAll(Section spec) {
        List<Spec.Output> outputs = spec.has("outputs")
                ? spec.entry("outputs", this::named)
                : spec.entry("output", entry -> List.of(output("", entry)));
        return Objects.requireNonNullElse(
                outputs, List.of(new Spec.Output("", Spec.Block.everything(start, null), List.of(), print())));
    }

    private List<Spec.Output> named(Value.Entry outputs) {
        List<Value.Entry> entries = Scalars.entries(outputs.value(), "outputs");
        if (entries.isEmpty()) {
            throw new Mistake(
                    outputs.key().span(), "outputs needs at least one", "such as outputs: {paid: {where: amount > 0}}");
        }
        entries.forEach(entry -> InputReader.requireName(entry.key()));
        return entries.stream().map(entry -> output(entry.key().text(), entry)).toList();
    }

    private Spec.Output output(String name, Value.Entry entry) {
        Section output = blocks.section(entry, "primary_key", "sink");
        Endpoint sink = output.entry("sink", value -> endpoints.read(value, EndpointReader.Role.OUTPUT));
        return new Spec.Output(name, blocks.read(output), output.texts("primary_key"), sink == null ? print() : sink);
    }

    private Endpoint print() {
        return new Endpoint(Endpoint.Kind.PRINT, Map.of(), start);
    }
}
