package dev.joingen.relation;

import dev.joingen.diagnostic.SourceFile;
import dev.joingen.model.Bound;
import dev.joingen.model.Endpoint;
import dev.joingen.model.Setting;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A spec in which every name and type is known, and every rule holds. Its graph of relations ends in the outputs.
 *
 * @param inputs in the order in which the steps take them
 */
public record CheckedSpec(
        SourceFile file,
        String name,
        String packageName,
        String description,
        List<Input> inputs,
        List<Output> outputs,
        @Nullable Endpoint late,
        @Nullable Endpoint rejects,
        Map<String, Setting> job,
        List<SpecTest> tests) {
    public CheckedSpec withTests(List<SpecTest> checked) {
        return new CheckedSpec(file, name, packageName, description, inputs, outputs, late, rejects, job, checked);
    }

    public String qualifiedName() {
        return packageName + "." + name;
    }

    /** What all outputs select from. */
    public Relation joined() {
        return outputs.get(0).select().input();
    }

    public List<Join> steps() {
        return joined().joins();
    }

    /** The spec's {@code output}. It is empty if the spec has {@code outputs}. */
    public Optional<Output> unnamedOutput() {
        return Optional.of(outputs.get(0)).filter(output -> output.name().isEmpty());
    }

    public boolean givesChanges() {
        return joined().traits().changes();
    }

    /** The inputs by whose time a step or a dedupe goes. */
    public List<Input> timedInputs() {
        List<Input> rights = steps().stream()
                .filter(step -> step.bound().needsTime())
                .map(Join::rightInput)
                .toList();
        return inputs.stream()
                .filter(input -> rights.contains(input)
                        || input.dedupe() != null
                        || (!rights.isEmpty() && input.equals(inputs.get(0))))
                .toList();
    }

    /** Without a source for every input, only the library class is generated. */
    public boolean hasJob() {
        return inputs.stream().allMatch(input -> input.source() != null);
    }

    /** The inputs that are not a lookup's table. */
    public Stream<Input> streams() {
        List<Input> tables = steps().stream()
                .filter(step -> step.bound().rightRole() == Bound.RightRole.TABLE)
                .map(Join::rightInput)
                .toList();
        return inputs.stream().filter(input -> !tables.contains(input));
    }

    public boolean isEndless() {
        return streams().map(Input::source).anyMatch(source -> source != null && source.isEndless());
    }

    public boolean readsOnlyFiles() {
        return streams().map(Input::source).allMatch(source -> source != null && source.kind() == Endpoint.Kind.FILE);
    }
}
